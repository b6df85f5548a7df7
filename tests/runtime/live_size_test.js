// Seeded programs that pass thousands of items through linked queues, from several fibers and through every kind of
// frame. One stale word would keep all of a queue's past. Node says how many bytes are reachable at the end.
const assert = require("assert")
const fs = require("fs")
const ts = require("typescript")
const { Random } = require("../fuzz/random")
const { scratchPath, test } = require("../harness")
const { THUMBC, succeed } = require("../processes")

const PROGRAMS = Number(process.env.PROGRAMS ?? (process.env.SANITIZED ? 3 : 16)), TURNS = 400
// For the fibers, their saved stacks, and the items that the latest turn has touched.
const ALLOWANCE_BYTES = 1100

const PRELUDE = `
class Item { next: Item = null; constructor(public id: number, public load: number[]) { } }
class Queue {
    head: Item; tail: Item
    constructor() { this.head = this.tail = new Item(0, [0]) }
    put() { this.tail = this.tail.next = new Item(this.tail.id + 1, [this.tail.id, sum, 3]) }
    take() { sum = (sum + this.head.id + this.head.load[this.head.load.length - 1]) % 1000; this.head = this.head.next }
}
let sum = 0
const queues = [new Queue(), new Queue()]
function peek(queue: Queue) { return queue.head }
function weigh(a: Item, b: Item, c: Item, d: Item, e: Item, f: Item) { return a.id + b.id + c.id + d.id + e.id + f.id }
function turn() { for (const queue of queues) { queue.put(); queue.take() } }
function check(item: Item) { if (item.id >= 0) throw item }
`

// Each looks at a queue's first item, and is then done with it.
const GLANCES = [
    q => `${q}.put()`,
    q => `${q}.put(); ${q}.take()`,
    q => `sum += peek(${q}).id`,
    q => `sum += weigh(${q}.head, ${q}.tail, peek(${q}), ${q}.tail, ${q}.head, peek(${q}))`,
    q => `sum += [${q}.head, ${q}.tail].map(item => item.id + "!").join().length`,
    q => `try { check(${q}.head) } catch (thrown) { sum += thrown.id }`,
    q => `(() => { const item = ${q}.head, text = "a" + item.id; for (const n of item.load) sum += (text + n + item.id).length })()`,
    q => `(() => { let item = ${q}.head; try { item = ${q}.tail; check(item) } catch (e) { sum += item.id } })()`,
]

// Each runs for the rest of the program.
const LOOPS = [
    () => `for (let i = 0; i < ${TURNS}; i++) { turn(); pause(1) }`,
    glance => `for (let i = 0; i < ${TURNS}; i++) { if (i == 2) { ${glance} } turn(); pause(1) }`,
    glance => `for (let i = 0; i < ${TURNS}; i++) { if (i == 2) { ${glance} } turn() }`,
    glance => `try { ${glance}; for (let i = 0; i < ${TURNS}; i++) { turn(); pause(1) } } catch (e) { sum = 0 }`,
    () => `pause(${TURNS * 2})`,
]

/** @param {Random} random */
function randomProgram(random) {
    const glance = () => random.pick(GLANCES)(`queues[${Number(random.chance(0.5))}]`)
    const lasting = (/** @type {number} */ depth) => random.several(1, 3, glance).join(";\n") + ";\n" +
        (depth > 0 ? `(() => {\n${lasting(depth - 1)}\n})()` : `${random.pick(LOOPS)(glance())}\nturn()\nfinish()`) + ";\nsum++"
    const fibers = random.several(1, 2, () => `control.runInParallel(() => {\n${lasting(random.pick([0, 1, 2]))}\n})\n`)
    return `${PRELUDE}${fibers.join("")}control.runInParallel(() => {\n${LOOPS[0]("")}\nfinish()\n});\n${lasting(random.pick([0, 1]))}\n`
}

/** With every fiber run to its end in turn, which leaves the queues as long. @param {string} program */
function bytesInNode(program) {
    const code = ts.transpile(program, { target: ts.ScriptTarget.ES2020 }) + "\nreturn queues"
    const roots = new Function("control", "pause", "finish", code)({ runInParallel: body => body() }, () => { }, () => { })
    const reached = new Set([roots])
    let bytes = 0
    for (const object of reached) {
        bytes += (Array.isArray(object) ? 16 : 4) + 4 * Object.keys(object).length
        for (const value of Object.values(object)) if (value && typeof value === "object") reached.add(value)
    }
    return bytes
}

for (let seed = 1; seed <= PROGRAMS; seed++) {
    test(`program ${seed} keeps little more than node does`, () => {
        const program = randomProgram(new Random(seed)), file = scratchPath(".ts")
        // Each fiber measures at its deepest, and then waits there for good.
        fs.writeFileSync(file, `function finish() { console.log(control.verifyHeap()); pause(100000) }\n${program}`)
        for (const options of [["--board", "microbit-v1"], [], ["--disable", "inline"]]) {
            const sizes = succeed(THUMBC, ["run", file, "--for", "5000", ...options]).trim().split("\n").map(Number)
            assert(sizes.length >= 3 && Math.max(...sizes) <= bytesInNode(program) + ALLOWANCE_BYTES, `${options}: ${sizes} bytes\n${program}`)
        }
    })
}
