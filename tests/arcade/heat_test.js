// Which of a game's code is compiled for speed.
const assert = require("assert")
const { project, test, thumbc } = require("./harness.js")

const hasFastPaths = (source, name) => {
    const size = options => thumbc("asm", project(source), ["--function", name, "--disable", `inline,outlining${options}`]).lines.length
    return size("") > size(",fast-paths")
}

test("what a button's handler calls in a loop is hot", () => {
    assert(hasFastPaths(`let total = 1
        function mix(value: number) { total += value * total }
        controller.A.onEvent(ControllerButtonEvent.Pressed, () => { for (let i = 0; i < 99; i++) mix(i); info.setScore(total) })`, "mix"))
})

test("the engine's code for sprites is hot only if more than the pause menu makes any", () => {
    const moving = "sprites.create(image.create(4, 4)).vx = randint(0, 50)"
    assert.deepStrictEqual(["", moving].map(source => hasFastPaths(source, "ArcadePhysicsEngine.createMovingSprite")), [false, true])
})
