// What a run can leave behind, and take from an earlier one: frame times, films, sound, screenshots, keys, seeds and flash.
const assert = require("assert")
const { PNG } = require("pngjs")
const { assertHolds, folderWith } = require("../cli/command")
const { test } = require("../harness")

const MICROBIT = ["--makecode", `${process.env.NODE_PATH}/pxt-microbit`], ARCADE = ["--makecode", `${process.env.NODE_PATH}/pxt-arcade`]
const firstPixel = bytes => PNG.sync.read(bytes).data.toString("hex", 0, 3)

// Each frame's delay and first colour, by the GIF specification. The first code after the clear code is a plain index.
function readFrames(gif) {
    const frames = []
    let at = 13, delay
    const skipBlocks = () => { while (gif[at]) at += gif[at] + 1; at++ }
    while (gif[at] !== 0x3b) {
        if (gif[at] === 0x21) {
            if (gif[at + 1] === 0xf9) delay = gif.readUInt16LE(at + 4) * 10
            at += 2
        } else {
            const colours = at + 10, data = colours + 3 * (2 << (gif[at + 9] & 7)), bits = gif[data] + 1
            const index = (gif.readUInt32LE(data + 2) >> bits) & ((1 << bits) - 1)
            frames.push({ delay, colour: gif.toString("hex", colours + 3 * index, colours + 3 * index + 3) })
            at = data + 1
        }
        skipBlocks()
    }
    return frames
}

test("a game's run gives its frame rate, a film and a script's screenshots", () => {
    const folder = folderWith({
        "a.ts": "scene.setBackgroundColor(1)\npause(1000)\ncontrol.waitMicros(70000)\nscene.setBackgroundColor(2)",
        "script": '900 screenshot early.png\n1900 SCREENSHOT "late one.png"\n',
    })
    const { stderr } = folder.thumbc(0, "run", "a.ts", "--for", 2000, "--input", "script", "--record", "a.gif", "--stats", "a.json", ...ARCADE)
    const [, frames, rate, worst] = stderr.match(/(\d+) frames, ([\d.]+) a second; the worst took (\d+) ms/).map(Number)
    assert(rate > 35 && rate < 50 && worst >= 70 && worst < 300 && folder.json("a.json").frames === frames, stderr)
    assert.deepStrictEqual(["early.png", "late one.png"].map(name => firstPixel(folder.bytes(name))), ["ffffff", "ff2020"])
    const film = readFrames(folder.bytes("a.gif"))
    assert.deepStrictEqual([film.map(frame => frame.colour), film.reduce((sum, frame) => sum + frame.delay, 0)], [["000000", "ffffff", "ff2020"], 2000])
    folder.write("script", "5 screenshot a.ts")
    assertHolds(folder.thumbc(1, "run", "a.ts", "--input", "script", ...ARCADE).stderr, "script:1:14", "a .png file")
})

for (const words of [["--board", "microbit-v1", ...MICROBIT], MICROBIT, ARCADE, ["--board", "meowbit", ...ARCADE], ["--board", "pybadge", ...ARCADE]])
    test(`a recording holds the tone and the silence, with ${words.slice(0, -2).join(" ")} ${words.at(-1).split("/").at(-1)}`, () => {
        const folder = folderWith({ "a.ts": "pause(1000 - control.millis())\nmusic.playTone(440, 600)" })
        folder.thumbc(0, "run", "a.ts", "--for", 2000, "--record", "a.wav", ...words)
        const wave = folder.bytes("a.wav"), rate = wave.readUInt32LE(24)
        assert.deepStrictEqual([wave.toString("latin1", 8, 16), wave.readUInt32LE(4), wave.readUInt32LE(40)], ["WAVEfmt ", wave.length - 8, wave.length - 44])
        const part = (from, to) => Array.from({ length: Math.round((to - from) * rate) }, (_, i) => wave.readInt16LE(44 + 2 * (Math.round(from * rate) + i)))
        const strength = (samples, hertz) => Math.hypot(...[Math.sin, Math.cos].map(turn =>
            samples.reduce((sum, sample, i) => sum + sample * turn(2 * Math.PI * hertz * i / rate), 0) / samples.length))
        const tone = part(1.2, 1.4)
        assert(strength(tone, 440) > 50 && strength(tone, 440) > 10 * Math.max(strength(tone, 415), strength(tone, 466), strength(part(0.6, 0.8), 440)))
    })

for (const board of ["microbit-v1", "microbit-v2", "meowbit", "pybadge"])
    test(`--seed chooses the random numbers of a ${board}`, () => {
        const folder = folderWith({ "a.ts": "console.log(Math.random())" })
        const [plain, ...seeded] = [[], ...[0, 1, 1, 2].map(seed => ["--seed", seed])].map(words => folder.thumbc(0, "run", "a.ts", "--board", board, ...words).stdout)
        assert.deepStrictEqual([seeded[0], seeded[1], new Set(seeded).size], [plain, seeded[2], 3])
    })

test("--flash keeps settings between runs, also when the program changes", () => {
    const count = 'settings.writeNumber("runs", (settings.readNumber("runs") || 0) + 1)\nconsole.log(settings.readNumber("runs"))\n'
    const folder = folderWith({ "a.ts": count, "notes": "mine" })
    const run = (status, ...words) => folder.thumbc(status, "run", "a.ts", "--for", 1500, "--flash", "kept", ...words, ...ARCADE)
    const outputs = [run(0).stdout, run(0).stdout]
    folder.write("a.ts", "info.setScore(5)\n" + count)
    assert.deepStrictEqual([...outputs, run(0).stdout], ["1\n", "2\n", "3\n"])
    assertHolds(run(1, "--board", "meowbit").stderr, "holds the flash of a microbit-v2")
    assertHolds(run(1, "--flash", "notes").stderr, "was not written by --flash")
    folder.write("kept", folder.bytes("kept").subarray(0, 900))
    assertHolds(run(1).stderr, "is damaged")
    assert.strictEqual(folder.read("notes"), "mine")
})

test("--flash keeps the data log", () => {
    const folder = folderWith({
        "pxt.json": { dependencies: { core: "*", datalogger: "*" }, files: ["main.ts"] },
        "main.ts": 'datalogger.includeTimestamp(FlashLogTimeStampFormat.None)\ndatalogger.log(datalogger.createCV("rows", datalogger.getNumberOfRows()))',
    })
    for (let run = 0; run < 2; run++) folder.thumbc(0, "run", ".", "--flash", "kept", "--data-log", "log.csv", ...MICROBIT)
    assert.strictEqual(folder.read("log.csv"), "rows\n0\n2\n")
})

test("the keys of --play, saved as a script, play the same again", () => {
    const folder = folderWith({ "a.ts": 'input.onButtonPressed(Button.B, () => pins.digitalWritePin(DigitalPin.P2, 1))\nconsole.log("ready")' })
    const run = `"$THUMBC" run a.ts ${MICROBIT.join(" ")}`
    folder.shell(0, `(until grep -qs ready shown; do sleep 0.1; done; printf b; sleep 1.5; printf q) |
        script -qfec '${run} --play --save-input keys --trace played' shown`)
    assertHolds(folder.read("keys"), /^\d+ press B\n\d+ release B\n$/)
    folder.shell(0, `${run} --input keys --trace replayed`)
    assertHolds(folder.read("played"), folder.read("replayed").match(/^\d+ P2 high$/m)[0])
})

test("a test takes a peer, and fails if that does", () => {
    const folder = folderWith({
        "a.ts": "// options: --peer b.ts --for 500\nradio.onReceivedNumber(n => console.log(n))  // prints: 42\npause(100)\nradio.sendNumber(21)\n",
        "b.ts": "radio.onReceivedNumber(n => radio.sendNumber(2 * n))\n",
    })
    assertHolds(folder.thumbc(0, "test", "a.ts", ...MICROBIT).stdout, "1 passed")
    folder.write("b.ts", folder.read("b.ts") + "pause(300)\ncontrol.panic(7)")
    assertHolds(folder.thumbc(1, "test", "a.ts", ...MICROBIT).stdout, "its peer failed", "peer: panic 7")
})
