// A game on each handheld: the same picture as on the micro:bit v2, and all else that it has there.
const assert = require("assert")
const fs = require("fs")
const { arcade, play, project, scratchPath, test, thumbc } = require("../arcade/harness")
const { THUMBC, succeed } = require("../processes")

const CHIPS = ["stm32f401", "samd51"]
const WIRINGS = { stm32f401: ["stm32f401", "meowbit", "brainpad", "retro"], samd51: ["pybadge", "pygamer", "adafruit-m4"] }
const BUTTONS = ["left", "up", "right", "down", "A", "B"]
const on = (board, input, milliseconds, settings) => play(input, milliseconds, { ...settings, options: ["--board", board] })

function build(folder, board) {
    const image = scratchPath(".uf2")
    thumbc("build", folder, ["--board", board, "-o", image])
    return image
}

const game = project(`
    const picture = image.create(160, 120)
    for (let colour = 0; colour < 16; colour++) picture.fillRect(colour * 9, colour * 7, 25, 15, colour)
    picture.print("up", 100, 3, 1)
    scene.setBackgroundImage(picture)
    ${BUTTONS.map(name => `controller.${name}.onEvent(ControllerButtonEvent.Released, () => console.log("${name}"))`).join("\n")}
    controller.B.onEvent(ControllerButtonEvent.Pressed, () => music.playTone(800, 300))`)
const script = BUTTONS.map((name, index) => `${700 + 150 * index} click ${name}`)
const expected = play(game, 1900, { script }).picture.png.data

for (const chip of CHIPS) {
    const image = build(game, chip)
    for (const device of WIRINGS[chip]) {
        test(`${device}: the chip's one image shows the v2's picture, reads each button and plays a tone`, () => {
            const { lines, picture, trace } = on(device, image, 1900, { script })
            assert.deepStrictEqual(lines, BUTTONS)
            assert(picture.png.data.equals(expected), "the picture differs")
            assert.match(trace, /speaker (79[89]|80[012]) Hz[^]*speaker off/)
        })
    }
    test(`${chip}: a device's name builds the same image`, () => assert(fs.readFileSync(build(game, WIRINGS[chip][1])).equals(fs.readFileSync(image))))

    test(`${chip}: every block lies between the boot loader and the end of flash`, () => {
        const [family, first, end] = chip === "samd51" ? [0x55114460, 0x4000, 0x78000] : [0x57755a57, 0x08010000, 0x08080000]
        const file = fs.readFileSync(image)
        for (let at = 0; at < file.length; at += 512) {
            const [flags, address, size, , , own] = [8, 12, 16, 20, 24, 28].map(offset => file.readUInt32LE(at + offset))
            assert(address >= first && address % 256 === 0 && size === 256 && own === family && (flags & 1 || address + size <= end), `block ${at / 512}`)
        }
    })

    const counter = build(project(`
        const runs = (settings.readNumber("runs") || 0) + 1
        for (let i = 0; i < 10; i++) settings.writeBuffer("filler", Buffer.create(600 + i))
        settings.writeNumber("runs", runs)
        console.log("run " + runs)
        if (runs == 1) control.reset()
        if (runs == 4) power.deepSleep()`), chip)

    // The model stops a run that writes to the boot loader or the option bytes.
    test(`${chip}: settings outlast control.reset and a power cut, and the reset button leads to the boot loader`, () => {
        const { lines, trace, picture } = on(chip, counter, 12000, { script: ["4000 power cut", "7000 click reset", "8000 click reset"] })
        assert.deepStrictEqual(lines, ["run 1", "run 2", "run 3", "run 4"])
        assert.match(trace, /^7000 boot loader\n8000 reset\n[^]*(power off|standby)/m)
        assert.strictEqual(picture.find(15).count, 160 * 120)
    })

    test(`${chip}: a panic shows on the screen, with a line that gives its trace`, () => {
        const folder = project("let list: number[]\npause(500)\nconsole.log(list.length)")
        const { errors, picture } = on(chip, build(folder, chip), 2000, { status: 3 })
        assert(picture.find(1).count > 300 && picture.colour(159, 0) === "#0020a2", "no text on blue")
        const line = errors.match(/^panic \d+ pc=.*/m)[0]
        assert.match(succeed(THUMBC, ["panic", folder, "--makecode", arcade, "--board", chip, "--line", line]), /main\.ts:3:/)
    })

    test(`${chip}: a configuration that is missing or unknown is told so`, () => {
        const missing = on(chip, image, 2000, { script: ["0 configuration none"], status: 3 })
        assert.match(missing.lines.join("\n") + missing.errors, /the boot loader has no configuration/)
        assert.match(missing.trace, /boot loader/)
        const unknown = on(chip, image, 2000, { script: ["0 configuration 78 1234"], status: 3 })
        assert.match(unknown.lines.join("\n"), /configuration key 78 has a value that cannot be used/)
        assert(unknown.picture.find(1).count > 300, "the screen does not say so")
    })

    test(`${chip}: userconfig wins, and the backlight dims`, () => {
        const [a, b] = chip === "samd51" ? [1006, 1007] : [32, 33]
        const { lines, picture } = on(chip, project(`namespace userconfig { export const PIN_BTN_A = ${b}, PIN_BTN_B = ${a} }
            scene.setBackgroundColor(1)
            screen.setBrightness(50)
            controller.B.onEvent(ControllerButtonEvent.Pressed, () => console.log("B"))`), 1200, { script: ["800 click A"] })
        assert.deepStrictEqual(lines, ["B"])
        assert.match(picture.colour(80, 60), /^#(7[c-f]|8[0-2]){3}$/)
    })

    test(`${chip}: the controller's extras drive a motor's pin, and warn of what is not driven`, () => {
        const folder = project(`namespace userconfig { export const PIN_VIBRATION = ${chip === "samd51" ? 22 : 0}, PIN_D7 = 17 }
            const spare = pins.pinByCfg(DAL.CFG_PIN_D7)
            for (const mode of [PinPullMode.PullUp, PinPullMode.PullDown]) { spare.setPull(mode); console.log(spare.digitalRead()) }
            controller.vibrate(100)
            controller.startLightPulse(0xff00, 100)
            controller.onGesture(ControllerGesture.Shake, () => {})
            console.log([pins.pinByCfg(DAL.CFG_PIN_VIBRATION), pins.pinByCfg(DAL.CFG_PIN_D31)].map(pin => !!pin).join())
            console.log(controller.acceleration(ControllerDimension.X) + controller.temperature(ControllerTemperatureUnit.Celsius))`,
        { packages: ["controller"] })
        const { lines, errors } = on(chip, folder, 1200)
        assert.deepStrictEqual(lines, ["true", "false", "true,false", "0"])
        for (const part of ["accelerometer is", "thermometer is", "lights are"]) assert(errors.includes(`${part} not driven`), part)
    })

    test(`${chip}: a driver that it lacks is named at the user's line`, () => {
        const folder = project("let count = 1\n\nradio.sendNumber(count)\nradio.setGroup(count)", { packages: ["radio"] })
        assert.match(thumbc("build", folder, ["--board", chip, "-o", scratchPath(".uf2")], 1).errors, /main\.ts:4:\d+: error: this needs 'radio::setGroup'/)
    })

    test(`${chip}: its image is compiled again for the same chip`, () => {
        const again = scratchPath(".uf2")
        thumbc("build", image, ["--recompile", "-o", again])
        assert(fs.readFileSync(again).equals(fs.readFileSync(image)))
        assert.match(thumbc("build", image, ["-O0", "-o", again]).errors, /only converted.*\n.*--recompile/)
    })

    test(`${chip}: a profile, the sizes and a report`, () => {
        const board = ["--board", WIRINGS[chip][1]]
        assert.match(thumbc("run", game, [...board, "--for", 700, "--profile"]).errors, /main\.ts:\d/)
        assert.match(thumbc("size", game, board).lines.join("\n"), new RegExp(WIRINGS[chip][1]))
        thumbc("report", game, [...board, "--for", 400, "-o", scratchPath(".html")])
    })
}
