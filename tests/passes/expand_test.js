// Which calls are spelled out, and that a buffer's integers are then those of node's DataView. tests/arcade has pixels.
const assert = require("assert")
const fs = require("fs")
const { scratchPath, test } = require("../harness")
const { THUMBC, succeed } = require("../processes")
const { UNKNOWN, finalBody, irAfter } = require("./stage")

// A function's body, and whether it still calls the native.
const cases = [
    ["while (flag()) show(b.getNumber(NumberFormat.Int16BE, word()))", false],
    ["while (flag()) b.setNumber(NumberFormat.UInt32LE, real(), real())", false],
    ["while (flag()) show(b.getNumber(NumberFormat.Float32LE, word()))", true],
    ["while (flag()) show(b.getNumber(byte(), word()))", true],
    ["show(b.getNumber(NumberFormat.Int16BE, word()))", true],
]

for (const [body, isCall] of cases) {
    test(`${isCall ? "a call stays in" : "no call is left in"} ${body}`, () => {
        const ir = finalBody("expand", `function f(b: Buffer) { ${body} }\nf(Buffer.create(byte()))`)
        assert.strictEqual(/buffer_[gs]et_number/.test(ir), isCall)
    })
}

for (const [expression, isCall] of [
    ['s.charAt(word()) == "a"', false],
    ["s[word()] !== s.charAt(byte())", false],
    ['"aeiou".indexOf(s.charAt(word()))', false],
    ['s.charAt(word()) == "ab"', true],
    ['"aéiou".indexOf(s.charAt(word()))', true],
]) {
    test(`${expression} ${isCall ? "makes a" : "makes no"} string`, () => {
        const ir = irAfter("fill", `${UNKNOWN}const s = "n" + byte()\nwhile (flag()) show(${expression})`)
        assert.strictEqual(/string_char_at/.test(ir), isCall)
    })
}

const SIZE = 6
const OFFSETS = [-(2 ** 32), -4, -1, -0.5, 0, 1, 2.9, 3, 4, 5, 6, 2 ** 31, 2 ** 32, NaN]
const VALUES = [-1, 0x80, 0x12345678, 2 ** 31 + 0x8001, -70000.7, 2 ** 40 + 3, NaN]

function expectedLine(format) {
    const [, unsigned, bits, order] = format.match(/(U?)Int(\d+)(..)/)
    const view = new DataView(new ArrayBuffer(SIZE)), kind = (unsigned ? "Uint" : "Int") + bits
    const results = VALUES.flatMap(value => OFFSETS.map(offset => {
        const place = Math.trunc(offset) || 0
        if (place < 0 || place + bits / 8 > SIZE) return 0
        view["set" + kind](place, value, order === "LE")
        return view["get" + kind](place, order === "LE")
    }))
    return `${results.join()} ${Buffer.from(view.buffer).toString("hex")}\n`
}

for (const board of ["microbit-v1", "microbit-v2"]) {
    test(`every integer format, at the edges, on ${board}`, () => {
        const formats = ["Int", "UInt"].flatMap(sign => [8, 16, 32].flatMap(bits => [sign + bits + "LE", sign + bits + "BE"]))
        const file = scratchPath(".ts")
        fs.writeFileSync(file, formats.map(format => `{
            const buffer = Buffer.create(${SIZE}), results: number[] = []
            for (const value of [${VALUES}]) for (const offset of [${OFFSETS}]) {
                buffer.setNumber(NumberFormat.${format}, offset, value)
                results.push(buffer.getNumber(NumberFormat.${format}, offset))
            }
            console.log(results.join() + " " + buffer.toHex())
        }`).join("\n"))
        assert.doesNotMatch(succeed(THUMBC, ["ir", file, "--after", "count"]), /buffer_[gs]et_number/)
        for (const options of [["--verify"], ["--assert-facts"]])
            assert.strictEqual(succeed(THUMBC, ["run", file, "--board", board, ...options]), formats.map(expectedLine).join(""))
    })
}
