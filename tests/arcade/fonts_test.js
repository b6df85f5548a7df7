// A font is cut down to ASCII only where that cannot show.
const assert = require("assert")
const { play, project, test, thumbc } = require("./harness.js")

const WHOLE_FONT = 5272

const isCut = folder => !thumbc("ir", folder, ["--after", "glyphs"]).lines.join().includes(`buffer(${WHOLE_FONT})`)

// Each draws on `picture`, or gives `seen` a number.
const cases = [
    ["ASCII that is made as the program runs", true, `picture.print(("n" + control.millis() % 1 / 3 + "~").substr(1) + String.fromCharCode(65 + (control.millis() & 0)), 0, 0)`],
    ["a scaled font", true, `picture.print("Az", 0, 0, 1, image.doubledFont(image.font8))`],
    ["other text that is never drawn", true, `seen = Buffer.fromUTF8("é").toString().length; picture.print("a", 0, 0)`],
    ["a literal", false, `picture.print("é", 0, 0)`],
    ["a character's code", false, `picture.print(String.fromCharCode(233 + (control.millis() & 0)), 0, 0)`],
    ["text from a buffer", false, "picture.print(hex`c3a9`.toString(), 0, 0)"],
    ["text from the settings", false, `settings.writeBuffer("k", hex\`c3a9\`); picture.print(settings.readString("k"), 0, 0)`],
    ["a key", false, `picture.print(Object.keys({ "é": 1 })[0], 0, 0)`],
    ["an object's own text", false, `class Named { toString() { return "é" } }\npicture.print("" + new Named(), 0, 0)`],
    ["joined text", false, `picture.print(["a", "b"].join("é"), 0, 0)`],
    ["the table's length", false, "seen = image.font8.data.length"],
    ["the table of a scaled font", false, "seen = image.doubledFont(image.font8).data[5000]"],
    ["the table, by a computed key", false, `seen = (image.font8 as any)["da" + (control.millis() < 0 ? "" : "ta")].length`],
    ["a font of another size", false, `image.font8.charWidth = 14; picture.print("~", 0, 0)`],
]

for (const [name, cuts, code] of cases) {
    test(`${name} ${cuts ? "lets the font be cut" : "keeps the whole font"}`, () => {
        const folder = project(`const picture = image.create(24, 16)\nlet seen = 0\n${code}
            for (let i = 0; i < 24 * 16; i++) seen = seen * 3 + picture.getPixel(i >> 4, i & 15) | 0
            control.dmesg("" + seen)`)
        assert.strictEqual(isCut(folder), cuts)
        const [usual, whole] = [["--assert-facts"], ["--disable", "glyphs"]].map(options => play(folder, 400, { options }).lines)
        assert.deepStrictEqual(usual, whole)
        assert.notDeepStrictEqual(usual, ["0"])
    })
}
