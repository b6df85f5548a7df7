// Which hot code gets a fast copy, and what is left in that.
const assert = require("assert")
const { test } = require("../harness")
const { count, finalBody } = require("./stage")

const bodyOf = code => finalBody("elements", `function f(a: number[], h: number[], r: number[], n: number) { ${code} }
    const a: number[] = [], h: number[] = [], r: number[] = []
    let n = 0
    while (flag()) { a.push(n++); h.push(word() | 0); r.push(real()) }
    f(a, h, r, n)`)
const warm = body => body.split(/^(?= {2}b\d+:)/m).filter(block => !block.includes("(cold)")).join("")
const TAGGED = "= (add|subtract|multiply|remainder|power) "

const copied = [
    "let s = 0; for (let i = 0; i < 50; i++) s = (s * 31 + a[i]) | 0; show(s)",
    "let s = 0; for (let i = 0; i < n; i++) s += a[i] * a[i + 1]; show(s)",
    "let s = 0; for (let i = 0; i < 50; i++) s = (s + h[i] + h[i + 1]) | 0; show(s)",
    "let s = 0; for (let i = 0; i < n; i++) s += a[(i + 1) % n]; show(s)",
    "let s = 0; for (let i = 0; i < n; i++) s |= 2 ** a[i]; show(s)",
    "try { let s = 0; for (let i = 0; i < n; i++) s += a[i] - i; show(s) } catch { show(0) }",
]
for (const code of copied) {
    test(`no tagged arithmetic is left warm: ${code}`, () => {
        const body = bodyOf(code)
        assert.ok(count(body, "\\(cold\\)") > 0)
        assert.strictEqual(count(warm(body), TAGGED + "|_local"), 0)
    })
}

const left = [
    "let s = 0; for (let i = 0; i < 50; i++) s += r[i]; show(s)",
    "let s = 0; for (const x of h) s = (s + x) | 0; show(s)",
    "for (let i = 0; i < 50; i++) a[i] = i",
    "show(a[0] + a[1] + a[2] + a[3] * n)",
]
for (const code of left) test(`not copied: ${code}`, () => assert.strictEqual(count(bodyOf(code), "\\(cold\\)"), 0))

test("a swap loads the address of the elements once, before its loop", () => {
    const body = bodyOf("for (let i = 0, j = a.length - 1; i < j; i++, j--) { const kept = a[i]; a[i] = a[j]; a[j] = kept }")
    assert.strictEqual(count(body, "= elements"), 1)
    assert.ok(body.indexOf("= elements") < body.indexOf("= phi"))
})

test("and again after the array may have grown", () => {
    const body = bodyOf("for (let i = 0; i < a.length && i < 9; i++) { const kept = a[i]; a.push(1); a[i] = kept }")
    assert.strictEqual(count(body.slice(body.indexOf("= phi")), "= elements"), 2)
})
