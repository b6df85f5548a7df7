// `make renode`: thumbc's images on Renode's models of the STM32F4 and the nRF52, which owe nothing to ours.
"use strict"
const assert = require("node:assert")
const fs = require("node:fs")
const path = require("node:path")
const { scratchPath, test } = require("../harness")
const { THUMBC, succeed } = require("../processes")

const PREFIX = path.resolve("build/renode")

/** Renode's own description, less the line that would download an SVD. @param {string} chip @param {(text: string) => string} adjust */
function platform(chip, adjust) {
    const file = scratchPath(".repl")
    fs.writeFileSync(file, adjust(fs.readFileSync(`${PREFIX}/share/renode-cli/platforms/cpus/${chip}.repl`, "utf8").replace(/^ *ApplySVD.*\n/m, "")))
    return `machine LoadPlatformDescription @${file}`
}

/** Gives Renode's log. @param {string[]} commands */
function renode(commands) {
    const script = scratchPath(".resc"), home = scratchPath()
    fs.mkdirSync(home)
    fs.writeFileSync(script, [...commands, "quit", ""].join("\n"))
    const env = { PATH: process.env.PATH, HOME: home, XDG_CONFIG_HOME: home, CONDA_PREFIX: PREFIX, DOTNET_ROOT: `${PREFIX}/lib/dotnet` }
    const log = succeed(`${PREFIX}/bin/renode`, ["--console", "--disable-gui", "--plain", script], { env, input: "quit\n" })
    assert.doesNotMatch(log, /There was an error|CPU abort/, log)
    return log
}

/** @param {string} source @param {string} board @param {string} [target] */
function build(source, board, target) {
    const file = scratchPath(".ts"), image = scratchPath(".bin")
    fs.writeFileSync(file, source)
    succeed(THUMBC, ["build", file, "--board", board, "-o", image, ...(target ? ["--makecode", `build/node_modules/pxt-${target}`] : [])])
    return image
}

/** @param {number} seconds */
const runFor = seconds => `emulation RunFor "${seconds}"`

/** @param {string} file */
const linesOf = file => fs.readFileSync(file, "utf8").trim().split(/\r?\n/)

// The STM32F401, wired as a BrainPad.

const START = 0x08010000, BUTTON_A = 1, BUTTON_B = 0, COMMAND_PIN = 5
const WIRING = { 4: 16 + BUTTON_A, 5: 16 + BUTTON_B, 32: 29, 34: 31, 35: 28, 36: 32 + COMMAND_PIN, 37: 160, 38: 128, 39: 0x80, 40: 0x603, 41: 22, 43: 36, 44: 39, 65: 8 }

/** What the boot loader would hold. */
function bootLoader() {
    const bytes = Buffer.alloc(0x8000, 0xff), file = scratchPath(".bin")
    const place = (/** @type {number} */ at, /** @type {number[]} */ words) => words.forEach((word, index) => bytes.writeUInt32LE(word, at + 4 * index))
    place(0x7000, [0x1e9e10f1, 0x20227a79, 0, 0, ...Object.entries(WIRING).flat().map(Number), 0, 0])
    place(0x7fc0, [0x10476643, 0x2e9a5026, 0x08007010, 8000000])
    fs.writeFileSync(file, bytes)
    return file
}

/** Renode has no trace port and no panel, so hooks write down what goes to them. @param {string} image @param {string[]} commands */
function runHandheld(image, commands) {
    const [text, bus] = [scratchPath(), scratchPath()]
    for (const file of [text, bus]) fs.writeFileSync(file, "")
    const append = (/** @type {string} */ file, /** @type {string} */ value) => `import System; System.IO.File.AppendAllText('${file}', ${value})`
    const log = renode([
        "mach create",
        platform("stm32f4", description => description.replaceAll("frequency: 10000000", "frequency: 84000000") +
            "\ntrace: Memory.ArrayMemory @ sysbus 0xE0000000\n    size: 0x1000\n"),
        'sysbus Tag <0x40012000, 0x40012003> "the converter, which Renode lacks, is always done" 2',
        "logLevel 3 spi2",
        "sysbus LoadBinary @" + bootLoader() + " 0x08000000",
        ...[0, 0xe00, 0xe80].map(offset => `sysbus WriteDoubleWord ${0xe0000000 + offset} 0x101`),
        `sysbus SetHookBeforePeripheralWrite trace "${append(text, "chr(value)")}"`,
        `sysbus SetHookBeforePeripheralWrite spi2 "${append(bus, `'%s%d ' % ('' if sysbus.ReadDoubleWord(0x40020814) >> ${COMMAND_PIN} & 1 else '#', value)`)} if offset == 12 else None"`,
        // RM0368 has a stream clear its EN bit once its count is 0. Renode's leaves it set.
        'sysbus SetHookAfterPeripheralRead dma1 "value &= ~1 if offset == 0x70 and sysbus.ReadDoubleWord(0x40026074) == 0 else ~0"',
        `sysbus LoadBinary @${image} ${START}`,
        "macro reset", '"""', `cpu VectorTableOffset ${START}`, `gpioPortB OnGPIO ${BUTTON_A} true`, `gpioPortB OnGPIO ${BUTTON_B} true`, '"""',
        "runMacro $reset",
        ...commands,
    ])
    const panel = fs.readFileSync(bus, "utf8").split("#").slice(1).map(part => part.trim().split(" ").map(Number))
    return { log, lines: linesOf(text), panel }
}

test("stm32f401: the clocks start, and a program computes, collects and sleeps", () => {
    const { lines, log } = runHandheld(build(`
        let words: string[] = []
        for (let i = 0; i < 9000; i++) words = words.concat(["n" + i]).slice(-3)
        console.log(words.join() + " " + Math.sqrt(2))
        const before = control.millis()
        pause(300)
        console.log(Math.round((control.millis() - before) / 10))`, "stm32f401"), [runFor(0.6)])
    assert.deepStrictEqual(lines, [`n8997,n8998,n8999 ${Math.SQRT2}`, "30"])
    assert.doesNotMatch(log, /non existing peripheral/)
})

test("stm32f401: a game's picture reaches the panel by DMA, and its buttons are read", () => {
    const { lines, panel } = runHandheld(build(`
        scene.setBackgroundColor(5)
        controller.A.onEvent(ControllerButtonEvent.Pressed, () => console.log("A"))
        controller.B.onEvent(ControllerButtonEvent.Pressed, () => console.log("B"))`, "stm32f401", "arcade"),
    [runFor(0.7), `gpioPortB OnGPIO ${BUTTON_B} false`, runFor(0.1), `gpioPortB OnGPIO ${BUTTON_A} false`, runFor(0.1)])
    assert.deepStrictEqual(lines, ["B", "A"])
    const SLEEP_OUT = 0x11, DISPLAY_ON = 0x29, WRITE_MEMORY = 0x2c, commands = panel.map(([command]) => command)
    assert(commands.includes(SLEEP_OUT) && commands.indexOf(SLEEP_OUT) < commands.indexOf(DISPLAY_ON))
    // Each of a pixel's three nibbles is its colour's place in the panel's table.
    const pixels = panel.filter(([command]) => command === WRITE_MEMORY).flat().filter(byte => byte === 0x55)
    assert.strictEqual(pixels.length, 160 * 120 * 1.5)
})

test("stm32f401: settings outlast control.reset, in the sectors after the boot loader", () => {
    const { lines, log } = runHandheld(build(`
        const runs = (settings.readNumber("runs") || 0) + 1
        for (let i = 0; i < 30; i++) settings.writeBuffer("filler", Buffer.create(600 + i))
        settings.writeNumber("runs", runs)
        console.log("run " + runs)
        if (runs < 3) control.reset()`, "stm32f401", "arcade"), [runFor(1.5), "sysbus ReadDoubleWord 0x08007fc0"])
    assert.deepStrictEqual(lines, ["run 1", "run 2", "run 3"])
    assert.match(log, /0x10476643/)
})

// The micro:bit v2.

/** @param {string} name @param {string} image @param {string} console */
const microbit = (name, image, console) => [
    `mach create "${name}"`,
    platform("nrf52840", description => description.replace("easyDMA: true", "easyDMA: false")),
    `uart0 CreateFileBackend @${console} true`,
    `sysbus LoadBinary @${image} 0`,
    "cpu VectorTableOffset 0",
]

// Renode's timers always have 32 bits, so the ticker behind the LEDs and the buttons' events does not run.
test("microbit-v2: fibers wake in order, and a pin is read", () => {
    const console = scratchPath(), image = build(`
        for (const delay of [90, 30, 60]) control.inBackground(() => { basic.pause(delay); serial.writeString(delay + "\\n") })
        while (pins.digitalReadPin(DigitalPin.P5)) basic.pause(10)
        serial.writeString("A\\n")`, "microbit-v2", "microbit")
    renode([...microbit("one", image, console), "gpio0 OnGPIO 14 true", runFor(0.3), "gpio0 OnGPIO 14 false", runFor(0.1)])
    assert.deepStrictEqual(linesOf(console), ["30", "60", "90", "A"])
})

test("microbit-v2: a radio message reaches a second board", () => {
    const consoles = [scratchPath(), scratchPath()], images = [
        'radio.setGroup(7)\nbasic.pause(100)\nradio.sendString("over")',
        'radio.setGroup(7)\nradio.onReceivedString(text => serial.writeString(text + "\\n"))',
    ].map(source => build(source, "microbit-v2", "microbit"))
    renode(['emulation CreateBLEMedium "air"', 'emulation SetGlobalQuantum "0.0001"',
        ...images.flatMap((image, index) => [...microbit(`board${index}`, image, consoles[index]), "connector Connect radio air"]), runFor(0.3)])
    assert.deepStrictEqual(linesOf(consoles[1]), ["over"])
})
