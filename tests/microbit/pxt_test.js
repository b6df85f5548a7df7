// The board's models and the drivers, checked from outside: pxt's own hex of a program, with MakeCode's own drivers in
// it, must do on the models what the input script says, and so must thumbc's.
const assert = require("assert")
const fs = require("fs")
const { emulate, scratchFile } = require("../emulator/running.js")
const { scratchPath, test } = require("../harness.js")
const { succeed } = require("../processes")
const { MICROBITS, buildProgram } = require("./board.js")

const SOURCE = "tests/microbit/peripherals/main.ts"
const [V1, V2] = MICROBITS

// The v1's hex starts in a Bluetooth boot loader, unless this record, which names it in the UICR, is left out.
const BOOT_LOADER_RECORD = /^:04101400.*\r?\n/m

function buildWithPxt(board) {
    const hex = scratchPath(".hex")
    succeed(process.execPath, ["tests/bench/pxt/microbit.js", SOURCE, board, hex])
    return scratchFile(".hex", fs.readFileSync(hex, "utf8").replace(BOOT_LOADER_RECORD, ""))
}

// pxt's hex has started by now.
const START = 300
const choose = part => `${START} serial "${part}\\n"`

// The events that match and then last for a while. pxt passes through other states on its way to the one asked for.
function steady(trace, pattern, milliseconds = 40) {
    const events = trace.filter(([, event]) => pattern.test(event))
    return events.filter(([time], i) => time >= START && (events[i + 1]?.[0] ?? Infinity) - time > milliseconds).map(([, event]) => event)
}

const matching = (trace, pattern) => trace.map(([, event]) => event).filter(event => pattern.test(event))

// Sets each state in turn, and clicks A once the drivers have seen it.
const clickAfterEach = (states, first = 500) =>
    states.flatMap((lines, i) => [...[lines].flat().map(line => `${first + 400 * i} ${line}`), `${first + 400 * i + 200} click A`])

// Turns the board every way, which fills the screen for either calibration.
function rolling(first) {
    const lines = []
    for (const y of [-900, -450, 0, 450, 900])
        for (const x of [-900, -450, 0, 450, 900]) {
            const z = Math.round(Math.sqrt(Math.max(0, 1024 ** 2 - x * x - y * y))) * (lines.length % 4 ? 1 : -1)
            const time = first + lines.length * 125
            lines.push(`${time} tilt ${x} ${y} ${z}`, `${time} heading ${lines.length * 67 % 360}`)
        }
    return lines
}

const motion = {
    input: clickAfterEach([["heading 90"], ["heading 0", "tilt 512 -256 -848"]]),
    expected: ["0 0 -1024 0 0", "20 0 44", "512 -256 -848 -14 31", "-19 30 33"],
    tolerance: 1,
}

// `input` follows the choice of the part. `observe` gives lines: by default, those that were printed.
// Their numbers may differ from `expected` by `tolerance`.
const checks = {
    "touch": { input: ["600 click P0", "800 click P2"], expected: ["P0", "P2 released"] },
    "logo": { boards: [V2], input: ["1500 press logo", "1900 release logo"], end: 2500, expected: ["touched", "pressed"] },
    "motion": motion,
    "motion, with the early sensors": { ...motion, boards: [V1], input: ["0 sensors mma8653", ...motion.input] },
    "motion, after a reset left the bus stuck": { ...motion, input: ["0 sensors stuck", ...motion.input] },
    "compass": {
        input: [...rolling(500), ...rolling(7000), ...rolling(13500), "20000 tilt 0 0 -1024",
            ...clickAfterEach(["heading 20", "heading 90", "heading 200", "tilt 400 300 -890"], 24000)],
        expected: ["20", "90", "200", "200"],
        tolerance: 3,
    },
    "gestures": {
        input: ["700 press tilt-left", "1000 press logo-up", "1300 press face-down", "1600 tilt 0 0 0", "1900 release face-down", "2200 click shake"],
        end: 3200,
        expected: ["5", "3", "1", "6", "7", "5", "shake", "5"],
    },
    "surroundings": {
        input: clickAfterEach([["light 200", "temperature 28.5"], "light 30", "light 0", "light 255"]),
        expected: ["200 28", "30 28", "0 28", "255 28"],
        tolerance: 1,
    },
    "microphone": {
        boards: [V2],
        input: ["0 analog P1 300", ...clickAfterEach(["sound 165", "sound 185", "sound 80", "sound 60"])],
        expected: ["quiet", "165 300", "loud", "185 300", "80 300", "quiet", "60 300"],
        tolerance: 1,
    },
    "digital": {
        input: ["0 pin P8 high"],
        observe: ({ lines, trace }) => [...lines, ...steady(trace, /^P1 /)],
        expected: ["1 1 0", "P1 high", "P1 low"],
    },
    "analog": { input: ["0 analog P0 0", "0 analog P1 300", "0 analog P2 1023"], expected: ["0 300 1023"] },
    "waves": {
        end: 2500,
        observe: ({ trace }) => steady(trace, /^P1 pwm/, 100),
        expected: board => ["P1 pwm 5000 of 20000 us", "P1 pwm 250 of 1000 us", "P1 pwm 1000 of 20000 us",
            board === V1 ? "P1 pwm 200000 of 400000 us" : "P1 pwm 10000 of 20000 us"],
        tolerance: number => Math.max(number / 500, 5),
    },
    "pulses": {
        input: ["500 pin P8 high", "503 pin P8 low", "520 pin P12 high", "540 pin P12 low",
            "600 click A", "800 pin P16 high", "820 pin P16 low", "1000 click A"],
        end: 1400,
        // The v1's DAL loses a little time whenever it reads its clock, and so a third of it in pulseIn's loop.
        expected: (board, compiler) => ["event 3000", "fell", `measured ${board === V1 && compiler === "pxt" ? 13300 : 20000}`, "measured 0"],
        tolerance: number => number / 100,
    },
    "i2c": {
        input: ["0 i2c 60 1234ab"],
        observe: ({ lines, trace }) => [...lines, ...matching(trace, /^i2c 60/)],
        expected: ["1234ab -1010 0", "i2c 60 write beef", "i2c 60 write 07", "i2c 60 read 1234ab", "i2c 60 write 02"],
    },
    "spi": {
        input: ["0 spi 5a0102"],
        observe: ({ lines, trace }) => [...lines, ...matching(trace, /^spi/).flatMap(event => event.slice(4).match(/^mode.*|../g))],
        expected: ["90", "0102", "mode 0 at 1000 kHz", "81", "mode 3 at 250 kHz", "c0", "de"],
    },
    "strip": {
        input: ["0 strip P1"],
        observe: ({ trace }) => matching(trace, /strip/).map(event => event.slice(0, 21)),  // pxt's v1 sends a byte too many
        expected: ["P1 strip ff0080123456"],
    },
    "serial": {
        input: ['600 serial "one,"', '650 serial "AB"'],
        observe: ({ lines, trace }) => [...lines, ...matching(trace, /^serial/)],
        expected: ["one 4142", "serial 6f", "serial 6b"],
    },
    "tones, on P0": {
        boards: [V1],
        end: 1100,
        observe: ({ trace }) => steady(trace, /^P0 /),
        expected: ["P0 pwm 284 of 2273 us", "P0 pwm 142 of 1136 us", "P0 low"],
        tolerance: 2,
    },
    "tones, on the speaker": {
        boards: [V2],
        end: 1200,
        observe: ({ trace }) => pitches(trace),
        // CODAL counts whole samples, and too many of them, so its tones are flat.
        expected: (board, compiler) => compiler === "pxt" ? ["425", "834", "off"] : ["440", "880", "off"],
        tolerance: 5,
    },
    "expression": { boards: [V2], end: 900, observe: ({ trace }) => pitches(trace), expected: ["600", "off"], tolerance: 5 },
}

// The pitches that last. That of sampled sound is measured again and again, and wavers.
function pitches(trace) {
    const runs = []
    for (const [time, event] of trace.filter(([, event]) => event.startsWith("speaker"))) {
        const hertz = parseInt(event.split(" ")[1]) || 0
        if (!(Math.abs(hertz - runs.at(-1)?.hertz) < 10)) runs.push({ time, hertz })
    }
    return runs.filter(({ time }, i) => (runs[i + 1]?.time ?? Infinity) - time > 120).map(({ hertz }) => String(hertz || "off"))
}

// Gives the actual lines, with each number that is near enough to the expected one replaced by it.
function rounded(actual, expected, tolerance) {
    const NUMBER = /-?\b\d+\b/g
    return actual.map((line, i) => {
        const wanted = (expected[i]?.match(NUMBER) ?? []).map(Number)
        return line.replace(NUMBER, text => {
            const number = wanted.shift()
            return +text !== number && Math.abs(text - number) <= (typeof tolerance === "function" ? tolerance(number) : tolerance) ? number : text
        })
    })
}

for (const board of MICROBITS) {
    const images = { pxt: buildWithPxt(board), thumbc: buildProgram(fs.readFileSync(SOURCE, "utf8"), board) }

    for (const [name, { boards = MICROBITS, input = [], end, observe, expected, tolerance = 0 }] of Object.entries(checks)) {
        if (!boards.includes(board)) continue
        const script = [choose(name.split(",")[0]), ...input]
        const milliseconds = end ?? Math.max(...script.map(line => parseInt(line))) + 300
        for (const [compiler, hex] of Object.entries(images))
            test(`${board}: ${compiler}'s hex: ${name}`, () => {
                const wanted = typeof expected === "function" ? expected(board, compiler) : expected
                const result = emulate(hex, { board, input: script, milliseconds })
                assert.equal(result.status, 0, result.errors)
                assert.deepEqual(rounded(observe?.(result) ?? result.lines, wanted, tolerance), wanted)
            })
    }

    test(`${board}: both show the same pictures, as brightly, for the same buttons`, () => {
        const input = [choose("leds"), "600 click A", "1400 click B"]
        const [expected, actual] = Object.values(images).map(hex => steady(emulate(hex, { board, input, milliseconds: 3500 }).trace, /^leds /))
        assert.deepEqual(expected.slice(0, 2), ["leds 99990:90000:99900:09009:90099", "leds 09900:99900:09999:09990:00000"])
        assert(expected.length > 12, "the text did not scroll")
        assert.deepEqual(actual, expected)
    })

    for (const [caller, answerer] of [["pxt", "thumbc"], ["thumbc", "pxt"]])
        test(`${board}: ${answerer}'s hex answers ${caller}'s by radio`, () => {
            const options = ["--peer", images[answerer], "--peer-input", scratchFile(".txt", choose("radio"))]
            const input = [choose("radio"), "500 click A", "500 click B"]
            assert.deepEqual(emulate(images[caller], { board, input, milliseconds: 800, options }).lines, ["heard twice2.5"])
        })

    if (board !== V2) continue
    for (const [compiler, hex] of Object.entries(images))
        test(`${board}: ${compiler}'s hex switches off after a long press of reset, and not after a short one`, () => {
            const input = ["300 click reset", "900 press reset", "3500 release reset", "4200 click reset", "4700 serial \"digital\\n\""]
            const { lines, trace } = emulate(hex, { board, input, milliseconds: 4900 })
            assert.deepEqual(matching(trace.filter(([time]) => time > 300), /^(reset|.*off)$/),
                ["reset", "reset", "power LED off", "interface off", "off", "reset"])
            assert.deepEqual(lines, ["0 1 0"])
        })
}
