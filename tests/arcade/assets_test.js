// Pictures and glyphs take flash only if the program can use them.
const assert = require("assert")
const { play, project, test } = require("./harness.js")

const literalBytes = source => play(project(source), 1).stats.literal_bytes
const base = literalBytes("")

test("an unused picture is dropped, and a used one from the gallery is kept", () => {
    assert.equal(literalBytes(`const unused = img\`${("1".repeat(64) + "\n").repeat(64)}\``), base)
    const added = literalBytes("scene.setBackgroundImage(sprites.background.cityscape)") - base
    assert(added >= 160 * 120 / 2 && added < 160 * 120 / 2 + 500, `${added} bytes`)
})

test("the large font keeps just the glyphs in the program's strings", () => {
    const show = text => play(project(`game.onPaint(() => screen.print("${text}", 0, 0, 1, image.font12))`), 800)
    const [one, three] = ["一", "一二三"].map(show)
    const added = three.stats.literal_bytes - one.stats.literal_bytes
    assert(added >= 2 * 26 && added <= 2 * 26 + 12, `${added} bytes`)
    assert(three.stats.literal_bytes - show("é").stats.literal_bytes < 4096, "the whole font is there")
    const strokes = (picture, x) => Array.from({ length: 14 }, (_, y) => picture.index(x, y)).filter(index => index === 1).length
    assert.deepEqual([5, 17, 29].map(x => strokes(three.picture, x)), [1, 2, 3])
})
