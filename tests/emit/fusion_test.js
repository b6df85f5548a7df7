// The pairs of operators that take one instruction on the M4, and that they give node's results.
const assert = require("assert")
const fs = require("fs")
const { scratchPath, test } = require("../harness")
const { THUMBC, succeed } = require("../processes")

const WORDS = [0, 1, -1, 0x7fffffff, -0x80000000, 0x12345678, -0x3456789]
const cases = [
    ["a >>> 7 | a << 25", /ror.* #7/],
    ["a << 3 ^ a >>> 29", /ror.* #29/],
    ["b ^ a >>> 3", /eor.*lsr #3/],
    ["(a << 4) - b | 0", /rsb.*lsl #4/],
    ["b - (a >> 9) | 0", /sub.*asr #9/],
    ["a >>> 5 & 1023", /ubfx .*#5, #(10|0xa)/],
    ["a >> 28 & 255", /asr.* #(28|0x1c)/],
    ["b & ~a", /bic/],
    ["Math.imul(a, b) + b | 0", /mla/],
    ["a - Math.imul(a, b) | 0", /mls/],
]

for (const [formula, instruction] of cases) {
    test(formula, () => {
        const file = scratchPath(".ts"), options = [file, "--disable", "inline"]
        fs.writeFileSync(file, `function f(a: number, b: number) { return ${formula} }
            const words = [${WORDS}]
            for (const a of words) for (const b of words) console.log(f(a | 0, b | 0))`)
        assert.match(succeed(THUMBC, ["asm", ...options, "--function", "f"]).replace(/@.*/g, ""), instruction)
        const inNode = new Function("a", "b", `return ${formula}`), expected = WORDS.flatMap(a => WORDS.map(b => inNode(a, b) + "\n")).join("")
        for (const board of ["microbit-v1", "microbit-v2"]) assert.strictEqual(succeed(THUMBC, ["run", ...options, "--board", board]), expected)
    })
}
