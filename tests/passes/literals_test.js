// Which literals stay in flash, and that long ones need no room on the stack.
const assert = require("assert")
const fs = require("fs")
const { scratchPath, test } = require("../harness")
const { THUMBC, succeed } = require("../processes")
const { finalBody } = require("./stage")

// The body of a function, and how many of its literals are frozen.
const cases = [
    ["const t = [3, 5, 8]; show(t[byte() % 3])", 1],
    ["const t = [[1, 2], [3, 4]]; show(t[byte() & 1][byte() & 1])", 3],
    ["const t = [{ a: 1, b: 0.5 }, { a: 2, b: 1.5 }]; show(t[byte() & 1].a + t[byte() & 1].b)", 3],
    ["const t = [[1, 2], [3, 4]]; t.push([byte()]); show(t[byte() & 1][byte() & 1])", 2],
    ["const t = [3, 5, 8]; t[byte() & 1] = 2; show(t[byte() % 3])", 0],
    ["const t = [3, 5, 8]; t.pop(); show(t[byte() % 3])", 0],
    ["const t = [3, 5, 8]; (t as any).length = byte(); show(t[byte() % 3])", 0],
    ["const t = [3, byte()]; show(t[byte() & 1])", 0],
    ["const t = [{ a: 1 }, { a: 2 }]; t[byte() & 1].a++; show(t[byte() & 1].a)", 0],
    ["const t = [3, 5, 8]; show(t === last ? 0 : t[byte() % 3]); last = t", 0],
    ["const t = [3, 5, 8]; show(seen.indexOf(t) + t[byte() % 3]); seen.push(t)", 0],
]

for (const [code, frozen] of cases) {
    test(`${frozen} frozen in ${code}`, () => {
        const body = finalBody("freeze", `let last: number[]; const seen: number[][] = []\nfunction f() { ${code} }\nf(); f()`)
        assert.strictEqual(body.match(/ frozen/g)?.length ?? 0, frozen, body)
    })
}

/** @param {number} count @param {(index: number) => string} item */
const list = (count, item) => Array.from({ length: count }, (_, index) => item(index)).join(",\n")

const long = {
    "records that change": `const t = [${list(600, i => `{ f: ${i} }`)}]\nfor (const row of t) sum += row.f++`,
    "instances": `class Row { constructor(public f: number) {} }\nconst t = [${list(600, i => `new Row(${i})`)}]\nfor (const row of t) sum += row.f++`,
    "computed numbers": `const t = [${list(700, i => `one() > 0 ? ${i} * one() : 0.5`)}]\nfor (const item of t) sum += item`,
    "a wide object": `const t: any = { ${list(600, i => `k${i}: ${i} * one()`)} }\nfor (let i = 0; i < 600; i++) sum += t["k" + i]`,
    "tries": list(700, i => `{ let n = 0; try { n = ${i} * one(); if (n % 3) throw n } catch (e) { sum += n; n = 0 } sum += n }`).replaceAll(",\n", "\n"),
}

for (const [name, code] of Object.entries(long)) {
    test(`${name} fit the stack of a micro:bit v1`, () => {
        const file = scratchPath(".ts"), count = Number(code.includes("699")) * 100 + 600
        fs.writeFileSync(file, `let sum = 0\nfunction one() { return control.millis() < 0 ? 2 : 1 }\n${code}\nconsole.log(sum)\n`)
        // Unoptimised, each record is a map, and 600 of those are more than the heap.
        for (const options of name.startsWith("records") ? [[]] : [[], ["-O0"]])
            assert.strictEqual(succeed(THUMBC, ["run", file, "--board", "microbit-v1", "--verify", ...options]), `${count * (count - 1) / 2}\n`)
    })
}
