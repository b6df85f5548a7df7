// `thumbc explain` follows a value back through what inference recorded: calls, fields, arrays and throws.
const assert = require("assert")
const fs = require("fs")
const { scratchPath, test } = require("../harness")
const { THUMBC, succeed } = require("../processes")

// In each the fraction arises on line 1, and is carried by the other lines to a product in a loop.
const ways = {
    "an argument": "function f(x: number) { use(x) }\nf(1); f(half)",
    "a field": "class A { x = 1 }\nconst all = [new A(), new A()]\nall[control.millis() & 1].x = half; use(all[0].x)",
    "an array's copy": "const all = [1]\nall.push(half)\nfor (const x of all.slice(0)) use(x)",
    "a computed key": "const o: any = { x: 1 }\no['x' + control.millis()] = half\nuse(o.x)",
    "a throw": "function f() { throw control.millis() ? half : 1 }\ntry { f() } catch (x) { use(x) }",
}

for (const [way, code] of Object.entries(ways)) {
    test(`a fraction is traced through ${way}`, () => {
        const file = scratchPath(".ts")
        fs.writeFileSync(file, `const half = (control.millis() & 7) / 2\n${code}
            function use(x: number) { for (let i = 0; i < 9; i++) console.log(Math.min(x, i)) }`)
        const report = succeed(THUMBC, ["explain", file, "--disable", "inline,unbox"])
        assert.match(report, /min {2}an operand may be a fraction, because a `\/` may give a fraction\n\s+cause: \S+:1 /)
    })
}
