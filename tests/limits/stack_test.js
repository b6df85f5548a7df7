// The bound on the stack: where there is one, that it is enough, and that a frame which cannot fit is refused.
const assert = require("assert")
const { assertHolds, folderWith } = require("../cli/command")
const { test } = require("../harness")

const numbers = count => Array.from({ length: count }, (_, index) => index)

// No pass knows what a buffer holds.
const ZEROS = "const zeros = Buffer.create(1)\n"

// A function that keeps that many values across a call of another.
const keeping = (name, count, call) => `function ${name}(n: number): number {
    ${numbers(count).map(index => `const v${index} = zeros[0] + n + ${index} | 0`).join("\n")}
    return ${call} + ${numbers(count).map(index => `v${index}`).join(" + ")}
}\n`
const sumOf = (count, n) => numbers(count).reduce((sum, index) => sum + n + index, 0)

function measure(source, ...options) {
    const folder = folderWith({ "a.ts": ZEROS + source })
    const { stdout } = folder.thumbc(0, "run", "a.ts", "--stats", "a.json", "--disable", "inline", ...options)
    return { ...folder.json("a.json"), stdout, size: folder.thumbc(0, "size", "a.ts", "--disable", "inline", ...options).stdout }
}

const INNER = keeping("inner", 200, "parseInt('' + n / 3)"), FRAMES = 2 * 200 * 4
for (const [way, source] of Object.entries({
    "a direct call": keeping("outer", 200, "inner(n)") + "console.log(outer(3))",
    "a closure": "const held = [inner, (n: number) => n]\n" + keeping("outer", 200, "held[n - 3](n)") + "console.log(outer(3))",
    "an overridden method": "class A { go(n: number) { return n } }\nclass B extends A { go(n: number) { return inner(n) } }\n" +
        "const held = [new B(), new A()]\n" + keeping("outer", 200, "held[n - 3].go(n)") + "console.log(outer(3))",
    "a handler": keeping("outer", 200, "inner(n)") + "control.onEvent(5, 1, () => console.log(outer(3)))\ncontrol.raiseEvent(5, 1)",
})) {
    test(`the bound covers ${way}, and the rest of the stack serves the heap`, () => {
        const { stdout, size, deepest_stack_bytes: deepest, heap_bytes: heap } = measure(INNER + source, "--stress-gc")
        assert.strictEqual(stdout, `${1 + 2 * sumOf(200, 3)}\n`)
        assert(deepest > FRAMES * 0.9 && deepest < FRAMES + 2500, `${deepest}`)
        assert(heap > 128 * 1024 - deepest - 2000, `${heap}`)
        assertHolds(size, `at most ${deepest} bytes deep`)
    })
}

for (const [way, source] of Object.entries({
    "itself": "function down(n: number): number { return n ? down(n - 1) + 1 : 0 }\nconsole.log(down(400))",
    "a closure": "let down = (n: number) => n\ndown = n => n ? down(n - 1) + 1 : 0\nconsole.log(down(400))",
    "valueOf": "class N { constructor(public n: number) {} valueOf(): number { return this.n ? +new N(this.n - 1) + 4 : 0 } }\nconsole.log(+new N(100))",
})) {
    test(`a program that recurses through ${way} keeps the whole stack`, () => {
        const { stdout, size, deepest_stack_bytes: deepest } = measure(source)
        assert.deepStrictEqual([stdout, deepest], ["400\n", undefined])
        assertHolds(size, "no bound is known")
    })
}

test("a frame that cannot fit is an error that names the function", () => {
    const folder = folderWith({ "a.ts": keeping("crowded", 700, "Math.random()") + ZEROS + "console.log(crowded(1) + crowded(2))" })
    assertHolds(folder.thumbc(1, "build", "a.ts", "--board", "microbit-v1").stderr, /a\.ts:1:.*'crowded' needs \d+ bytes of stack/)
    folder.thumbc(0, "run", "a.ts")
})
