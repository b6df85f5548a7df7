// No optimisation makes a program much worse. `make fuzz` asks the same of random programs.
const assert = require("assert")
const { test } = require("../harness")
const { cliffsOf } = require("./cliffs")

const numbers = count => Array.from({ length: count }, (_, index) => index)

test("thirty variables around a switch of a hundred cases are not copied in each", () => {
    const source = `${numbers(30).map(n => `let v${n} = ${n}`).join("\n")}
        for (let turn = 0; turn < 2000; turn++) switch (turn % 100) {
            ${numbers(100).map(n => `case ${n}: v${n % 30} = v${(n * 7 + 1) % 30} + ${n} | 0; break`).join("\n")}
        }
        console.log(${numbers(30).map(n => `v${n}`).join(" ^ ")})`
    assert.deepStrictEqual(cliffsOf(source, ["localize", "inline", "unbox"]), [])
})
