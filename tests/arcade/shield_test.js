// The screen, buttons, sound and settings, from a program's calls to what the shield's model sees.
const assert = require("assert")
const { panelColour, play, project, scratchPath, test, thumbc } = require("./harness.js")

// A stripe of each colour, and a mark that tells the corners apart.
const card = scratchPath(".hex")
thumbc("build", project(`
game.onPaint(() => {
    for (let colour = 0; colour < 16; colour++) screen.fillRect(colour * 10, 0, 10, 120, colour)
    screen.fillRect(0, 0, 3, 2, 1)
    screen.setPixel(159, 119, 2)
})
const buttons = [controller.left, controller.up, controller.right, controller.down, controller.A, controller.B]
buttons.forEach((button, index) => {
    const name = ["left", "up", "right", "down", "A", "B"][index]
    button.onEvent(ControllerButtonEvent.Pressed, () => console.log("+" + name + " " + button.pressureLevel()))
    button.onEvent(ControllerButtonEvent.Released, () => console.log("-" + name + " " + button.pressureLevel()))
})
`), ["-o", card])

function assertCard(picture) {
    assert.deepStrictEqual([picture.png.width, picture.png.height], [160, 120])
    for (let y = 0; y < 120; y++) {
        for (let x = 0; x < 160; x++) {
            const stripe = x < 3 && y < 2 ? 1 : x === 159 && y === 119 ? 2 : Math.floor(x / 10)
            assert.strictEqual(picture.index(x, y), stripe || 15, `the pixel at ${x},${y} is ${picture.colour(x, y)}`)
        }
    }
}

for (const panel of ["st7735", "st7735-inverted", "ili9163c"]) {
    for (const mounting of ["usual", "turned"]) {
        test(`every pixel is right on an ${panel}, mounting ${mounting}`, () =>
            assertCard(play(card, 1000, { script: [`0 panel ${panel}`, `0 mounting ${mounting}`] }).picture))
    }
}

// The timings are those of smartConfigure() in MakeCode's screen.cpp, and the curves those of CODAL's ST7735.cpp.
for (const [panel, timing] of [["st7735", "000603"], ["ili9163c", "0e14"]]) {
    test(`an ${panel} gets MakeCode's timing and gamma`, () => {
        const { trace } = play(card, 1000, { script: [`0 panel ${panel}`] })
        assert.deepStrictEqual(trace.match(/panel .*/g).sort(), [
            "panel gamma+ 021c07123732292d29252b3900010310",
            "panel gamma- 031d07062e2c292d2e2e373f00000210",
            `panel timing ${timing}`,
        ])
    })
}

test("a Jacdac display is refused by name", () => {
    const { lines, errors } = play(card, 1000, { script: ["0 panel jacdac"], status: 3 })
    assert.deepStrictEqual(lines, ["unsupported display: Jacdac"])
    assert.match(errors, /911/)
})

test("a script's words may be in any letter case", () => {
    const { lines } = play(card, 1500, { script: ["0 Panel ST7735", "1000 CLICK a", "1200 Press LEFT"] })
    assert.deepStrictEqual(lines, ["+A 512", "-A 0", "+left 512"])
})

test("the game waits for a shield", () => {
    const { lines, picture } = play(card, 2000, { script: ["0 panel none", "1000 panel st7735"] })
    assert.deepStrictEqual(lines, ["waiting for a display shield"])
    assertCard(picture)
})

test("each button is pressed and released, also while another is held", () => {
    const names = ["left", "up", "right", "down", "B"]
    const clicks = names.map((name, index) => `${1100 + 200 * index} click ${name}`)
    const { lines } = play(card, 2400, { script: ["1000 press A", ...clicks, "2200 release A"] })
    assert.deepStrictEqual(lines, ["+A 512", ...names.flatMap(name => [`+${name} 512`, `-${name} 0`]), "-A 0"])
})

test("the menu button opens the system menu, and B closes it", () => {
    assert.notStrictEqual(play(card, 1800, { script: ["1000 click menu"] }).picture.index(25, 60), 2)
    assertCard(play(card, 2400, { script: ["1000 click menu", "1800 click B"] }).picture)
})

test("what stops changing stays on the panel, and a new palette reaches it", () => {
    const palette = Array.from({ length: 16 }, (_, index) => "#1020" + (index * 16 + 8).toString(16).padStart(2, "0"))
    const game = project(`
        scene.setBackgroundColor(3)
        pause(100)
        scene.backgroundImage().setPixel(77, 61, 9)
        pause(400)
        image.setPalette(hex\`${"ff8000".repeat(9)}0080ff${"000000".repeat(6)}\`)`, { palette })
    const before = play(game, 900).picture
    assert.deepStrictEqual([before.colour(0, 0), before.colour(77, 61)], [palette[3], palette[9]].map(panelColour))
    const after = play(game, 1400).picture
    assert.deepStrictEqual([after.colour(0, 0), after.colour(77, 61)], ["#ff8000", "#0080ff"].map(panelColour))
})

// The heap is limited so that the buffers fit only once the screen has given up its copy of the picture.
test("a game may use the room of the screen's copy, and still shows whole frames", () => {
    const game = project(`
        let frame = 0, colours = 7, first = 1
        game.onPaint(() => screen.fill(++frame % colours + first))
        pause(100)
        const held: Buffer[] = []
        control.gc()
        for (let left = control.gcStats().lastFreeBytes + 5000; left > 0; left -= 108) held.push(Buffer.create(96))
        first = 8
        game.onUpdateInterval(100, () => console.log(frame + " " + held.length))`)
    const { lines, picture } = play(game, 1300, { options: ["--heap", "40000"] })
    assert(picture.index(0, 0) >= 8)
    assert.strictEqual(picture.find(picture.index(0, 0)).count, 160 * 120)
    const frames = lines.map(line => parseInt(line))
    assert(frames.length > 3 && frames.at(-1) - frames.at(-2) >= 4, `frames at each 100 ms: ${frames}`)
})

test("brightness dims the backlight", () => {
    const { picture } = play(project("scene.setBackgroundColor(1); screen.setBrightness(50)"), 1000)
    assert.strictEqual(picture.colour(80, 60), "#7f7f7f")
})

test("settings outlast a reset and a full bank", () => {
    const { lines } = play(project(`
        if (!settings.exists("größe")) {
            settings.writeString("größe", "très grand")
            settings.writeNumber("gone", 1)
            settings.remove("gone")
            for (let count = 0; count < 200; count++) settings.writeString("log", "entry " + count + " ".repeat(200))
            control.reset()
        }
        console.log(settings.list().join() + " " + settings.readString("größe") + " " + settings.readString("log").trim())
        console.log(settings.readNumber("gone") + " " + settings.runNumber())
        settings.clear()
        console.log(settings.list().length + " " + settings.list("#").sort().join())`), 4000)
    assert.deepStrictEqual(lines, ["größe,log très grand entry 199", "undefined 2", "0 #run,#scope"])
})

test("the controller package feels the micro:bit tilt and shake", () => {
    const game = project(`
        controller.onGesture(ControllerGesture.Shake, () => console.log("shaken"))
        controller.A.onEvent(ControllerButtonEvent.Pressed, () => console.log(controller.acceleration(ControllerDimension.X)))`,
    { packages: ["controller"] })
    const { lines } = play(game, 2200, { script: ["800 tilt 300 0 -980", "900 click A", "1200 click shake"] })
    assert.deepStrictEqual(lines, ["300", "shaken"])
})

test("a game that uses nothing undriven builds without a warning", () => {
    assert.doesNotMatch(thumbc("build", project("info.setScore(1)"), ["-o", scratchPath(".hex")]).errors, /warning/)
})

test("multiplayer is warned about", () => {
    const game = project("mp.setPlayerSprite(mp.playerSelector(mp.PlayerNumber.Two), sprites.create(img`1`))", { packages: ["multiplayer"] })
    assert.match(thumbc("build", game, ["-o", scratchPath(".hex")]).errors, /warning: online multiplayer is not driven/)
})
