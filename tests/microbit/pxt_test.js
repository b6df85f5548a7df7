// The board's model and the drivers, checked from outside: pxt's own hex of a program, with MakeCode's own drivers in
// it, must do on the model what thumbc's does, and the two must hear each other's radio.
const assert = require("assert")
const fs = require("fs")
const { emulate, scratchFile } = require("../emulator/running.js")
const { scratchPath, test } = require("../harness.js")
const { succeed } = require("../processes")
const { MICROBITS, buildProgram } = require("./board.js")

const PROGRAM = `
    basic.showLeds(\`
        # # # # .
        # . . . .
        # # # . .
        . # . . #
        # . . # #\`)
    radio.setGroup(17)
    radio.onReceivedValue((name, value) => radio.sendString(name + value * 2))
    radio.onReceivedString(text => console.log("heard " + text))
    input.onButtonPressed(Button.A, () => basic.showIcon(IconNames.Duck))
    input.onButtonPressed(Button.B, () => basic.showString("Hi", 100))
    input.onButtonPressed(Button.AB, () => radio.sendValue("twice", 1.25))
    input.onPinPressed(TouchPin.P0, () => {
        console.log([0, 1, 2].map(axis => input.acceleration(axis)).join(" "))
        pins.servoWritePin(AnalogPin.P2, 45)
    })`

// The v1's hex starts in a Bluetooth boot loader, unless this record, which names it in the UICR, is left out.
const BOOT_LOADER_RECORD = /^:04101400.*\r?\n/m

function buildWithPxt(board) {
    const hex = scratchPath(".hex")
    succeed(process.execPath, ["tests/bench/pxt/microbit.js", scratchFile(".ts", PROGRAM), board, hex])
    return scratchFile(".hex", fs.readFileSync(hex, "utf8").replace(BOOT_LOADER_RECORD, ""))
}

// pxt changes the picture in the middle of a scan, so the torn frames between two pictures are left out.
function steadyPictures(trace) {
    const frames = trace.filter(([, event]) => event.startsWith("leds "))
    return frames.filter(([time], i) => (frames[i + 1]?.[0] ?? Infinity) - time > 40).map(([, event]) => event)
}

for (const board of MICROBITS) {
    const [theirs, ours] = [buildWithPxt(board), buildProgram(PROGRAM, board)]

    test(`${board}: pxt's hex shows the same pictures for the same buttons`, () => {
        const [expected, actual] = [theirs, ours].map(hex =>
            steadyPictures(emulate(hex, { board, input: ["2500 click A", "3500 click B"], milliseconds: 6000 }).trace))
        assert.deepEqual(expected.slice(0, 2), ["leds 99990:90000:99900:09009:90099", "leds 09900:99900:09999:09990:00000"])
        assert(expected.length > 12, "the text did not scroll")
        assert.deepEqual(actual, expected)
    })

    test(`${board}: pxt's hex feels the same touch and tilt, and sends a servo the same pulses`, () => {
        for (const hex of [theirs, ours]) {
            const { lines, trace } = emulate(hex, { board, input: ["0 tilt 300 -400 -880", "2500 click P0"], milliseconds: 3200 })
            assert.deepEqual(lines, ["300 -400 -880"])
            assert.match(trace.findLast(([, event]) => event.startsWith("P2 "))[1], /^P2 pwm (99\d|100\d) of 20000 us/)
        }
    })

    const call = { board, input: ["2500 click A", "2500 click B"], milliseconds: 3000 }

    test(`${board}: thumbc's hex answers pxt's by radio`, () =>
        assert.deepEqual(emulate(theirs, { ...call, options: ["--peer", ours] }).lines, ["heard twice2.5"]))

    test(`${board}: pxt's hex answers thumbc's by radio`, () => {
        const options = ["--peer", ours, "--peer-input", scratchFile(".txt", call.input.join("\n"))]
        assert.match(emulate(theirs, { ...call, input: [], options }).errors, /^peer: heard twice2.5/m)
    })
}
