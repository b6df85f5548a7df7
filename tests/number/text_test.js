// Prints and parses seeded random doubles on the device, and compares the text with node's.
//
//     node tests/number/text_test.js [CASES [SEED]]
"use strict"
const assert = require("node:assert")
const fs = require("node:fs")
const os = require("node:os")
const path = require("node:path")
const { test } = require("../harness")
const { THUMBC, attempt } = require("../processes")

const caseCount = Number(process.argv[2] ?? 300)
let state = BigInt(process.argv[3] ?? 1)

function draw(limit) {
    state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n)
    return Number(state >> 32n) % limit
}

function drawDigits(count) {
    return Array.from({ length: count }, () => draw(10)).join("")
}

function drawDouble() {
    const bytes = Buffer.from(Array.from({ length: 8 }, () => draw(256)))
    switch (draw(5)) {
        case 0: return bytes.readDoubleLE()
        case 1: return 2 ** (draw(2098) - 1074) * [1, 1 + 2 ** -52, 1 - 2 ** -53][draw(3)]
        case 2: return Number(`${drawDigits(1 + draw(4))}e${draw(50) - 25}`)
        case 3: return (draw(2000) - 1000) / 2 ** draw(8)
        default: return bytes.readInt32LE() / (1 + draw(100000))
    }
}

// Exactly half way between two doubles, or the least bit off it.
function drawHalfway() {
    const odd = (1n << 53n) + BigInt(draw(2 ** 30)) * 2n + 1n, places = draw(80)
    return `${odd * 5n ** BigInt(places) * 10n + BigInt(draw(3) - 1)}e${-places - 1}`
}

const doubles = Array.from({ length: caseCount }, drawDouble)
const numerals = doubles.map(x => [`${x}`, drawHalfway(), `${drawDigits(1 + draw(30))}e${draw(660) - 345}`][draw(3)])
const bytes = Buffer.from(new Float64Array(doubles).buffer)

// The same text is run by node and compiled.
const body = `
for (let i = 0; i < ${caseCount}; i++) {
    const x = read(i)
    console.log([x, x.toFixed(i % 23), x.toPrecision(i % 25 + 1), x.toExponential(i % 19)].join(" "))
    if (Math.abs(x) > 1e-20 && Math.abs(x) < 1e30) console.log(x.toString(i % 35 + 2))
}
for (let start = 0, end = 0; start < numerals.length; start = end + 1) {
    end = numerals.indexOf(" ", start)
    console.log(numerals.slice(start, end) + " " + parseFloat(numerals.slice(start, end)))
}`
const expected = []
new Function("read", "numerals", "console", body)(i => doubles[i], numerals.join(" ") + " ", { log: line => expected.push(line) })

// A program that prints no fraction, and nothing in hot code, has a printer of its own.
// These lie at and around round numbers, where it has to choose.
function drawWhole() {
    const round = Number(`${drawDigits(1 + draw(17))}e${draw(draw(20) ? 14 : 290)}`), step = 2 ** (Math.floor(Math.log2(round || 1)) - 52)
    return Math.floor([round, round + step, round - step, -round, 2 ** draw(draw(20) ? 90 : 1024)][draw(5)])
}

const wholes = [NaN, Infinity, -Infinity, -0, Number.MAX_VALUE, 2 ** 30, 2 ** 53, 2 ** 53 + 2, 1e21, 1e21 - 2 ** 17, 1e23, ...doubles.map(drawWhole)]
const wholeSource = `const bytes = hex\`${Buffer.from(new Float64Array(wholes).buffer).toString("hex")}\`
for (let i = 0; i < bytes.length; i += 8) console.log("" + Math.floor(bytes.getNumber(NumberFormat.Float64LE, i)))
console.log("" + [1][bytes[0] + 1])`

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "thumbc-"))
const program = path.join(folder, "text.ts")
fs.writeFileSync(program, `const bytes = hex\`${bytes.toString("hex")}\`
const numerals = "${numerals.join(" ")} "
function read(index: number) { return bytes.getNumber(NumberFormat.Float64LE, index * 8) }
${body}`)

const wholeProgram = path.join(folder, "whole.ts")
fs.writeFileSync(wholeProgram, wholeSource)

function compare(name, file, lines, options = []) {
    for (const board of ["microbit-v1", "microbit-v2"]) {
        const run = attempt(THUMBC, ["run", file, "--board", board, ...options])
        const found = run.stdout.split("\n")
        const wrong = lines.findIndex((line, i) => line !== found[i])
        test(`${name} on ${board}`, () => assert(wrong < 0, `"${found[wrong]}" is not "${lines[wrong]}" ${run.stderr}`))
    }
}

const NOTHING_HOT = ["--disable", "fast-paths"]
compare("number text", program, expected)
compare("whole numbers' text", wholeProgram, [...wholes, undefined].map(String), NOTHING_HOT)
test("whole numbers link only their own printer", () => {
    const parts = attempt(THUMBC, ["size", wholeProgram, "--top", "999", ...NOTHING_HOT]).stdout
    assert.deepStrictEqual([/whole_to_string/.test(parts), /shortest_text/.test(parts)], [true, false])
})
fs.rmSync(folder, { recursive: true })
