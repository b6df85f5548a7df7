// The facts that inference finds, and the code that it proves dead.
const assert = require("assert")
const { test } = require("../harness")
const { UNKNOWN, bodyOf, finalBody, irAfter } = require("./stage")

const results = {
    "a mask bounds a number": ["function f(x: number) { return x & 15 } show(f(real()))", "int[0..15]"],
    "a parameter joins its callers' arguments": ["function f(x: number) { return x + 1 } show(f(1)); show(f(7))", "int[2..8]"],
    "an annotation proves nothing": [`function f(x: number) { return x } show(f(flag() ? 1 : "a" as any))`, "int[1..1]|string literal"],
    "a counted loop's bound survives widening": [
        "function f() { let i = 0; while (i < 1000) { show(i); i += 3 } return i } show(f())", "int[1000..1002]"],
    "a remainder bounds a global that feeds itself": [
        "let seed = 1; function f() { return seed = (seed * 75 + 74) % 65537 } while (f() > 5) { }", "int[0..65536]"],
    "a product of zero and a negative may be -0": ["function f(x: number) { return x * -1 } show(f(byte()))", "int[-255..0]|-0"],
    "a remainder by zero may be NaN": ["function f(x: number) { return 5 % x } show(f(byte()))", "int[0..5]|NaN"],
    "a comparison that fails keeps NaN": [
        "function f(x: number) { return x < 5 ? 5 : x } show(f(flag() ? NaN : byte()))", "int[5..255]|NaN"],
    "a format bounds a number in a buffer": [
        "function f(b: Buffer) { return b.getNumber(NumberFormat.Int16BE, 0) } show(f(Buffer.create(byte())))", "int[-32768..32767]"],
    "typeof narrows": [
        `function f(x: any) { return typeof x === "number" ? x : 0 } show(f(flag() ? "a" : byte()))`, "int[0..255]"],
    "instanceof narrows": [
        "class A { } class B { } function f(x: any) { return x instanceof A ? x : null } show(f(flag() ? new A() : new B()))",
        "null|instance{A}"],
    "an index may be out of range": ["function f(i: number) { return [1, 2][i] } show(f(byte()))", "undefined|int[1..2]"],
    "an array that never shrinks holds its literal's length": [
        "const table = [1, 2]; function f(i: number) { return table[i & 1] } table.push(3); show(f(byte()))", "int[1..3]"],
    "one that may shrink does not": [
        "const table = [1, 2]; function f(i: number) { return table[i & 1] } table.pop(); show(f(byte()))", "undefined|int[1..2]"],
    "a write past the end leaves a gap": [
        "const table = [1]; function f() { return table.pop() || 1 } table[byte()] = 2; for (const x of table) show(x); show(f())",
        "int[1..2]"],
    "a map keeps its keys apart": [
        `function f(m: any) { return m.a } const m: any = { a: byte(), b: "x" }; delete m.c; show(f(m))`, "undefined|int[0..255]"],
    "a value travels through throw": ["function f() { try { if (flag()) throw 3 } catch (e) { return e } return 5 } show(f())", "int[3..5]"],
    "a missing argument is undefined": [
        "function f(x?: number) { return x } const g: any = flag() ? f : show; show(g()); show(g(2))", "undefined|int[2..2]"],
    "toString runs when an object is converted": [
        `function f(x: number) { return x } class A { toString() { return "" + f(byte()) } } show([new A()])`, "int[0..255]"],
}

for (const [name, [source, fact]] of Object.entries(results)) {
    test(name, () => assert.strictEqual(finalBody("infer", source, ["dead-members"]).match(/ : (.*)/)[1], fact))
}

test("a method is dead unless an instance reaches its call", () => {
    const ir = irAfter("infer", `${UNKNOWN} interface I { m(): void }
        class A { m() { show("a") } } class B { m() { show("b") } }
        const i: I = new A(); i.m(); show(new B())`, "--disable", "inline")
    assert.match(ir, /function A\.m/)
    assert.doesNotMatch(ir, /function B\.m/)
})

test("nothing after a call that never returns is kept", () => {
    assert.doesNotMatch(finalBody("infer", `function stop() { while (true) show(1) } function f() { stop(); show("late") } f()`), /late/)
})

test("a store through more arrays than a fact lists reaches each of them", () => {
    const arms = Array.from({ length: 520 }, (_, index) => `case ${index}: return [${index}]`).join("\n")
    const ir = irAfter("infer", `const mine: any[] = [1]
        function pick(key: number): any[] { switch (key) { ${arms} } return mine }
        pick(control.millis())[0] = "text"
        function first() { return mine[0] }
        control.runInParallel(() => console.log(first()))`, "--disable", "inline")
    assert.match(bodyOf(ir, "first").split("\n")[0], /string/)
})
