// Panics in words, with their stack traces, in the emulator and from a board's panic line.
const assert = require("assert")
const { test } = require("../harness")
const { assertHolds, folderWith } = require("./command")

const SETTINGS = [[], ["-O0"], ["--board", "microbit-v1"]]

function testPanic(name, source, ...pieces) {
    test(name, () => {
        const folder = folderWith({ "p.ts": source })
        for (const settings of SETTINGS) assertHolds(folder.thumbc(3, "run", "p.ts", ...settings).stderr, ...pieces)
    })
}

const nested = `class Ship { shield = 3 }
const ships = [new Ship(), null]
function hit(ship: Ship) {
    ship.shield--
}
function hitAll() {
    for (const ship of ships) hit(ship)
    console.log("done")
}
hitAll()
`
const nestedTrace = /at hit \(p.ts:4:\d+\)\n +at hitAll \(p.ts:7:\d+\)\n +at \S+ \(p.ts:10:1\)\n/

testPanic("a member of null", nested, /^panic 989: (expected Ship for 'shield', but found|cannot use 'shield' of) null\n/,
    "\n    4 |     ship.shield--\n", nestedTrace)

testPanic("a member of undefined, through an interface",
    "interface Named { name: string }\nconst all: Named[] = [{ name: 'a' }]\nconsole.log(all[1].name)\n",
    "panic 980: cannot use 'name' of undefined", "(p.ts:3:")

testPanic("the class expected and the class found",
    "class Token { }\nclass RichToken extends Token { worth: number }\nconst token = new Token() as RichToken\ntoken.worth = 8\n",
    "panic 984: expected RichToken for 'worth', but found an instance of Token", "(p.ts:4:")

testPanic("calling what is no function", "const box: any = { open: 2.5 }\nbox.open()\n",
    "'open' is not a function: it is the number 2.5", "(p.ts:2:")

testPanic("a thrown Error", 'function check(n: number) {\n    throw new RangeError("too big: " + n)\n}\ncheck(7)\n',
    "panic 999: an exception was not caught: RangeError", "too big: 7", "at check (p.ts:2:5)")

testPanic("a thrown literal", 'throw { code: -3, tags: ["é", true, null, 0.1] }\n',
    'not caught: { code: -3, tags: ["é", true, null, 0.1] }')

testPanic("a failed assertion", "control.assert(1 > 2)\n", "panic 108: an assertion failed", "(p.ts:1:9)")

testPanic("a panic in a callback of the library", "[1, 2].forEach(n => {\n    if (n > 1) control.panic(42)\n})\n",
    "panic 42: the program called control.panic", /\(p.ts:2:[^]*ForEach[^]*\(p.ts:1:/)

testPanic("a full stack", "function down(n: number): number {\n    return down(n + 1) * 2 + n\n}\nconsole.log(down(0))\n",
    "panic 916: the stack is full", /at down \(p.ts:2:12\), \d+ times\n +at \S+ \(p.ts:4:/)

test("a full heap lists what fills it", () => {
    const source = `class Bullet { constructor(public next: Bullet, public label: string) { } }
let last: Bullet = null
for (let i = 0; i < 10000; i++) last = new Bullet(last, "a long label for bullet " + i)
for (; last; last = last.next) console.log(last.label)
`
    const { stderr } = folderWith({ "p.ts": source }).thumbc(3, "run", "p.ts", "--heap", "5000")
    assertHolds(stderr, "panic 21: the heap is full", "(p.ts:3:", "There was no room for")
    const row = name => stderr.match(new RegExp(`^ +(\\d+) +(\\d+)  ${name}$`, "m")).slice(1).map(Number)
    const [bulletBytes, bullets] = row("Bullet"), [stringBytes, strings] = row("strings")
    assert.strictEqual(bulletBytes, bullets * 12)
    assert(strings >= bullets && bulletBytes + stringBytes > 3500 && bulletBytes + stringBytes < 5000, stderr)
})

test("the table of a full heap adds up to its size", () => {
    const names = [..."ABCDEFGHIJKLMN"]
    const source = names.map(name => `class ${name} { constructor(public next: any) { } }\n`).join("") +
        `let last: any\nfor (let i = 0; i < 9999; i++) last = ${names.reduce((inner, name) => `new ${name}(${inner})`, "last")}\n` +
        "for (; last; last = last.next) console.log(1)\n"
    const { stderr } = folderWith({ "p.ts": source }).thumbc(3, "run", "p.ts", "--heap", "5000")
    const bytes = [...stderr.slice(stderr.indexOf("The heap holds")).matchAll(/^ +(\d+) /gm)].map(row => Number(row[1]))
    assertHolds(stderr, "other classes")
    assert.strictEqual(bytes.pop(), 5000)
    assert.strictEqual(bytes.reduce((sum, row) => sum + row), 5000)
})

test("a trace shows only what is on the stack", () => {
    const folder = folderWith({ "p.ts": `function show(x: any) { console.log("value " + x) }
function name(...people: any[]) { return people[0].name }
for (const person of [{ name: "a" }, null]) show(name.call(null, person))
` })
    for (const settings of SETTINGS) {
        const called = [...folder.thumbc(3, "run", "p.ts", ...settings).stderr.matchAll(/at (\S+) \(p.ts/g)]
        assert.deepStrictEqual(called.map(frame => frame[1]), ["name", "program_main"])
    }
})

test("a board's panic line gives the same trace", () => {
    const folder = folderWith({ "p.ts": nested, "other.ts": "console.log(1)\n" })
    for (const settings of SETTINGS) {
        folder.thumbc(0, "build", "p.ts", ...settings)
        const [line] = folder.thumbc(3, "run", "p.hex").stderr.match(/^panic 989 pc=.*/m)
        const expected = folder.thumbc(3, "run", "p.ts", ...settings).stderr
        assert.strictEqual(folder.thumbc(0, "panic", "p.ts", "--line", line, ...settings).stdout, expected)
        const input = `\0noise\r\n${line}\r\n`
        assert.strictEqual(folder.spawn(0, process.env.THUMBC, ["panic", "p.ts", ...settings], { input }).stdout, expected)
        assertHolds(folder.thumbc(1, "panic", "other.ts", "--line", line).stderr, "does not come from this build")
    }
    assertHolds(folder.thumbc(1, "panic", "p.ts", "--line", "989").stderr, "holds no panic line")
})
