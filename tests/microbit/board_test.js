// What takes more than one run of one program to see: two boards, pictures, the terminal, sizes and wrong scripts.
const assert = require("assert")
const fs = require("fs")
const { PNG } = require("pngjs")
const { emulate, scratchFile } = require("../emulator/running.js")
const { scratchPath, test } = require("../harness.js")
const { attempt } = require("../processes")
const { MICROBITS, buildProgram, runProgram } = require("./board.js")

const HEART = "basic.forever(() => { basic.showIcon(IconNames.Heart); basic.showIcon(IconNames.SmallHeart) })"

// The brightness of each LED in a screenshot, as the trace writes it but only on or off.
function readScreenshot(path) {
    const { width, data } = PNG.sync.read(fs.readFileSync(path))
    const centres = [0, 1, 2, 3, 4].map(i => Math.floor(((i + 0.5) * width) / 5))
    return centres.map(y => centres.map(x => (data[4 * (y * width + x)] > 200 ? 9 : 0)).join("")).join(":")
}

for (const board of MICROBITS) {
    test(`${board}: the heart is in the screenshot and on the terminal`, () => {
        const png = scratchPath(".png")
        const { errors } = runProgram(HEART, { board, milliseconds: 300, options: ["--screenshot", png] })
        assert.equal(readScreenshot(png), "09090:99999:99999:09990:00900")
        assert.equal(errors, ". # . # .\n# # # # #\n# # # # #\n. # # # .\n. . # . .\n")
    })

    test(`${board}: a panic shows a sad face`, () => {
        const png = scratchPath(".png")
        assert.equal(runProgram("led.plot(2, 2); control.panic(42)", { board, options: ["--screenshot", png] }).status, 3)
        assert.equal(readScreenshot(png), "99099:99099:00000:09990:90009")
    })

    test(`${board}: the flashing heart takes at most 12 KB of flash`, () => {
        const { image_bytes } = runProgram(HEART, { board, milliseconds: 1 }).stats
        assert(image_bytes <= 12 * 1024, `${image_bytes} bytes`)
    })

    test(`${board}: a program that only waits for input ends`, () =>
        assert.equal(runProgram("led.plot(0, 0); input.onButtonPressed(Button.A, () => {})", { board }).status, 0))
}

test("microbit-v1: a program with LEDs and buttons has 12 KB of heap", () => {
    const { lines } = runProgram(`
        basic.showIcon(IconNames.Heart)
        input.onButtonPressed(Button.A, () => basic.showString("Hello"))
        console.log(control.gcStats().totalBytes)`, { board: "microbit-v1" })
    assert(lines[0] >= 12 * 1024, `${lines[0]} bytes`)
})

test("microbit-v1: so has one with every driver, if the collector's tables count", () => {
    const { heap_bytes } = runProgram(fs.readFileSync("tests/emulator/script_listener.ts", "utf8").replace("while", `
        input.onGesture(Gesture.Shake, () => music.playTone(440, input.lightLevel() + input.compassHeading()))
        input.onPinPressed(TouchPin.P0, () => pins.servoWritePin(AnalogPin.P1, 90))
        while`), { board: "microbit-v1", milliseconds: 1 }).stats
    assert(heap_bytes >= 12 * 1024, `${heap_bytes} bytes`)
})

const caller = group => `
    radio.setGroup(${group})
    radio.onReceivedValue((name, value) => console.log(name + " " + value))
    input.onButtonPressed(Button.A, () => { for (let i = 1; i <= 3; i++) { radio.sendNumber(i); basic.pause(20) } })`
const ANSWERER = `
    radio.setGroup(9)
    radio.onReceivedNumber(n => { console.log("got " + n); radio.sendValue("square", n * n) })`

for (const [board, other] of [MICROBITS, [...MICROBITS].reverse()]) {
    const call = group =>
        runProgram(caller(group), { board, input: ["100 click A"], options: ["--peer", buildProgram(ANSWERER, other)] })

    test(`a ${board} calls a ${other} by radio`, () => {
        const { lines, errors, trace } = call(9)
        assert.deepEqual(lines, ["square 1", "square 4", "square 9"])
        assert.match(errors, /^peer: got 3/m)
        assert(trace.some(([, event]) => event.startsWith('peer radio value "square" 4, group 9')))
    })

    test(`a ${board} in another group is not heard`, () => assert.equal(call(8).errors, ""))
}

const heart = buildProgram(HEART, "microbit-v2")

for (const [line, message] of [
    ["press A", /expected a number.*starts with its time/s],
    ["10 press C", /:2:10: error: expected one of A, B, logo/],
    ["10 pin P17 high", /expected one of P0/],
    ["10 pin", /expected one of P0/],
    ["10 jump", /'jump' is not an input.*radio number/s],
    ["10 light 256", /from 0 to 255/],
    ["10 serial hello", /double quotes/],
    ['10 radio string "twenty characters..."', /0 to 19 bytes, not 20/],
    ["10 spi 123", /hexadecimal/],
    ["10 click A twice", /end of the line/],
]) {
    test(`the script's line '${line}' is refused`, () => {
        const { status, errors } = emulate(heart, { input: ["# a comment", line], milliseconds: 20 })
        assert.equal(status, 1)
        assert.match(errors, message)
    })
}

test("a script may have a byte-order mark, CRLF and its lines in any order", () => {
    const source = "input.onButtonPressed(1, () => console.log('A')); input.onButtonPressed(2, () => console.log('B'))"
    const input = ["\ufeff400 click A  # second\r", "\r", "\t100\tclick B\r"]
    assert.deepEqual(runProgram(source, { input }).lines, ["B", "A"])
})

// `script` gives the run a terminal. The program ends itself, so nothing here depends on the host's speed.
test("--play draws the LEDs and takes keys", () => {
    const hex = buildProgram(`
        basic.showIcon(IconNames.Heart, 100)
        input.onButtonPressed(Button.B, () => { console.log("B was pressed"); control.panic(1) })`, "microbit-v2")
    const command = '"$THUMBC" run "$IMAGE" --play --for 20000'
    const keys = "for i in $(seq 40); do sleep 0.5; printf b || break; done"
    const { stdout } = attempt("sh", ["-c", `${keys} | script -qec '${command}' "$LOG"`], {
        env: { ...process.env, IMAGE: hex, LOG: scratchFile(".txt", "") },
    })
    for (const part of ["\x1b[38;2;255;32;32m", "▀", "b B", "B was pressed", "\x1b[?25h"]) assert(stdout.includes(part), part)
})

test("two boards draw different random numbers", () => {
    const dice = "console.log(randint(0, 1e9))"
    const { lines, errors } = runProgram(dice, { options: ["--peer", buildProgram(dice, "microbit-v2")] })
    assert.notStrictEqual(errors.match(/^peer: (\d+)$/m)[1], lines[0])
})

test("--play gives the terminal back when it is told to end", () => {
    const env = { ...process.env, IMAGE: buildProgram("basic.forever(() => led.toggle(0, 0))", "microbit-v2") }
    const command = 'timeout --foreground 2 "$THUMBC" run "$IMAGE" --play; stty -a'
    const { stdout } = attempt("script", ["-qec", command, "/dev/null"], { env })
    assert.match(stdout, / icanon /)
    assert.strictEqual(stdout.split("\x1b[?25l").length, stdout.split("\x1b[?25h").length)
})
