// Which formulas are worked out in integers. ratios.ts checks their values.
const assert = require("assert")
const { test } = require("../harness")
const { count, finalBody } = require("./stage")

const bodyOf = formula => finalBody("simplify", `function f(v: number, u: number, x: number) {
        for (let i = 0; i < 9; i++) show(${formula})
    }
    f(byte(), word() >>> 1, real())`)
const DOUBLES = "= (divide|power|round|floor|ceil|trunc) |fraction|: number"

const exact = ["Math.round(v / 3)", "Math.floor(v * 0.5)", "Math.ceil(v / 7)", "(v / 3 + 9) | 0", "v > 100.5", "v / 2 >= 50.25",
    "Math.floor((v - 100) / (i + 1) + 0.5)", "2 ** (v & 7)", "(u * 16807 + 1) % 2147483647", "(u * 1103515245 + 12345) & 0x7fffffff"]
for (const formula of exact) {
    test(`no doubles and no guards: ${formula}`, () => assert.strictEqual(count(bodyOf(formula), `${DOUBLES}|cold|= remainder`), 0))
}

for (const formula of ["Math.floor(v * 0.7)", "Math.floor(v / 100 * 255)", "Math.round(u / 3)", "1 / Math.ceil((v - 100) / 3)"]) {
    test(`doubles only where a guard fails: ${formula}`, () => assert.ok(count(bodyOf(formula), "\\(cold\\)") > 0))
}

for (const formula of ["Math.round(x / 3)", "Math.floor(v * Math.PI)", "v / 3"]) {
    test(`left alone: ${formula}`, () => assert.strictEqual(count(bodyOf(formula), "idiv|cold"), 0))
}
