// Which accesses are proved to be in bounds.
const assert = require("assert")
const { test } = require("../harness")
const { finalBody } = require("./stage")

const proved = [
    "for (let i = 0; i < a.length; i++) show(a[i])",
    "for (const x of a) show(x)",
    "for (let i = a.length - 1; i >= 0; i--) show(a[i])",
    "for (let i = 0; i < a.length - 1; i++) show(a[i + 1])",
    "for (let i = 0, n = a.length; i < n; i++) { a.push(1); show(a[i]) }",
    "for (let i = 0, n = a.length; i < n; i++) { b.pop(); show(a[i]) }",
    "for (let low = 0, high = a.length - 1; low < high; low++, high--) show(a[low])",
    "if (k < a.length) show(a[k])",
    "if (a.length > 0) show(a[k % a.length])",
    "for (let i = 0; i < s.length; i++) show(s.charCodeAt(i))",
]
const unproved = [
    "for (let i = 0; i <= a.length; i++) show(a[i])",
    "for (let i = 0; i < a.length; i++) show(a[i + 1])",
    "for (let i = 0; i < a.length; i++) show(a[i - 1])",
    "for (let i = a.length; i >= 0; i--) show(a[i])",
    "for (let i = 0; i < b.length; i++) show(a[i])",
    "for (let i = 1; i <= a.length; i++) show(a[i - (byte() & 1)])",
    "show(a[k % (a.length + 1)])",
    "for (let i = 0; i < a.length; i++) { a.pop(); show(a[i]) }",
    "for (let i = 0, n = a.length; i < n; i++) { show(a[i]); a.pop() }",
    "for (let i = a.length - 1; i >= 0; i--) { show(a[i]); pause(1) }",
    "for (let i = a.length - 1; i >= 0; i += flag() ? 1 : -1) show(a[i])",
    "for (let i = 0; i < a.length; i += 0.5) show(a[i])",
    "if (!(k >= (flag() ? NaN : a.length))) show(a[k])",
    "show(a[k % a.length])",
]

for (const loop of [...proved, ...unproved]) {
    test(`${proved.includes(loop) ? "proved" : "not proved"}: ${loop}`, () => {
        const body = finalBody("bounds", `function f(a: number[], b: number[], s: string, k: number) { ${loop} }
            const a: number[] = [], b: number[] = []
            while (flag()) { a.push(byte()); b.push(byte()) }
            f(a, b, "" + byte(), byte())`)
        assert.strictEqual(body.match(/(?:get_element|char_code_at)( in_bounds)?/)[1] !== undefined, proved.includes(loop))
    })
}
