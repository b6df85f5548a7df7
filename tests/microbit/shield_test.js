// A display shield on a micro:bit project, through an extension that has the name and the natives of the real one.
const assert = require("assert")
const fs = require("fs")
const { PNG } = require("pngjs")
const { emulate } = require("../emulator/running.js")
const { scratchPath, test } = require("../harness.js")
const { THUMBC, succeed } = require("../processes")
const { PACKAGE } = require("./board.js")

const hex = scratchPath(".hex")
succeed(THUMBC, ["build", "tests/microbit/shield", "--makecode", PACKAGE, "-o", hex])

for (const panel of ["st7735", "ili9163c"])
    test(`all 128 rows are shown on an ${panel}`, () => {
        const png = scratchPath(".png")
        const { lines } = emulate(hex, { input: [`0 panel ${panel}`], milliseconds: 500, options: ["--screenshot", png] })
        const { width, height, data } = PNG.sync.read(fs.readFileSync(png))
        const colour = (x, y) => data.toString("hex", 4 * (y * width + x), 4 * (y * width + x) + 3)
        assert.deepEqual([lines, width, height], [["present"], 160, 128])
        assert.deepEqual([colour(0, 0), colour(1, 0), colour(158, 127), colour(159, 127)], ["00ff00", "ff0000", "ff0000", "0000ff"])
    })

test("the shield's buttons work beside the board's, and its pins stay out of the trace", () => {
    const { lines, trace } = emulate(hex, { input: ["400 click left", "600 click shield-A", "800 click A"], milliseconds: 1000 })
    assert.deepEqual(lines, ["present", "shield 1", "shield 5"])
    const events = trace.map(([, event]) => event).filter(event => /^(P\d|spi \w+$|leds 9)/.test(event))
    assert.deepEqual(events, ["P1 high", "leds 90000:00000:00000:00000:00000"])
})

test("the program runs on without a shield, and no button seems pressed", () =>
    assert.deepEqual(emulate(hex, { input: ["0 panel none"], milliseconds: 600 }).lines, ["absent"]))
