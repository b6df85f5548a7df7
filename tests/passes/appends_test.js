// Where a string is lengthened in place, and where something else could see that. tests/runtime/appending.ts runs them.
const assert = require("assert")
const { test } = require("../harness")
const { count, finalBody } = require("./stage")

// A function's body, and how many of its concatenations append.
const cases = [
    ['let s = ""; while (flag()) s += byte(); show(s)', 1],
    ['let s = "n" + byte(); while (flag()) s = s + byte() + ","; show(s)', 2],
    ['let s = ""; while (s.length < 9) if (flag()) s += "a"; else s += "b"; show(s)', 2],
    ['while (flag()) { let s = ""; while (flag()) s += "a"; show(s) }', 1],
    ['let s = ""; while (flag()) { s += "a"; show(s) }', 0],
    ['let s = given; while (flag()) s += "a"; show(s)', 0],
    ['let s = ""; while (flag()) s += s + "a"; show(s)', 0],
    ['let s = "", old = ""; while (flag()) { old = s; s += "a" } show(s); show(old)', 0],
    ['let s = ""; while (flag()) { const longer = s + "a"; if (flag()) s = longer } show(s)', 0],
    ['let s = ""; while (flag()) { try { show(s + "a"); if (flag()) throw 1; break } catch (e) { show(s.length) } s += "b" }', 0],
]

for (const [body, appends] of cases) {
    test(`${appends} appends in ${body}`, () =>
        assert.strictEqual(count(finalBody("appends", `function f(given: string) { ${body} }\nf("" + byte())`), "string_append"), appends))
}
