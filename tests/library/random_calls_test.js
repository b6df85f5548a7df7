// Calls the standard methods with seeded random arguments, awkward ones above all, and compares with node.
//
//     node tests/library/random_calls_test.js [PROGRAMS [SEED]]
"use strict"
const fs = require("node:fs")
const os = require("node:os")
const path = require("node:path")
const { THUMBC, attempt } = require("../processes")

const CALLS_IN_A_PROGRAM = 150
const programCount = Number(process.argv[2] ?? 6)
const firstSeed = Number(process.argv[3] ?? 1)
const VARIANTS = [["--board", "microbit-v1"], [], ["-O0"]]

let state = 0
function draw(limit) {
    state = Math.imul(state, 1664525) + 1013904223 >>> 0
    return Math.floor(state / 2 ** 32 * limit)
}
const pick = choices => choices[draw(choices.length)]
const list = (longest, item) => `[${Array.from({ length: draw(longest + 1) }, item).join(", ")}]`

// In a call's template, %x stands for a value of that kind.
const KINDS = {
    i: () => draw(3) ? `${draw(15) - 6}` : pick(["undefined", "NaN", "1.7", "-1.7", "-0.5", "-0", "Infinity", "-Infinity", "3e9", "-3e9"]),
    c: () => pick(["0", "1", "2", "3", "7", "2.5", "NaN"]),
    n: () => draw(2) ? `${draw(9) - 4}` : pick(["0.5", "-0.5", "2.5", "-2.5", "-0", "NaN", "Infinity", "1073741823", "1073741824",
        "-1073741824", "-2147483648", "4294967296", "0.49999999999999994", "1e21", "123.456", "1e-7"]),
    a: () => list(draw(5) ? 7 : 20, () => draw(4) ? `${draw(5)}` : KINDS.n()),
    s: () => JSON.stringify(Array.from({ length: draw(9) }, () => pick([..."aabbAZ ,\n\"é€$&😀"])).join("")),
    p: () => JSON.stringify(pick(["", "a", "b", "ab", "aa", " ", ",", "é", "€", "$&$$", "😀"])),
    d: () => JSON.stringify(Array.from({ length: draw(6) }, () => pick([..."0011279  .e-+xf"])).join("")),
    j: () => pick([KINDS.n, KINDS.s, () => "null", () => "true", () => list(2, KINDS.j), () => `{ a: ${KINDS.j()}, b: ${KINDS.j()} }`])(),
}

const TEMPLATES = `
%a.slice(%i, %i); %a.slice(%i); %a.concat(%a); %a.concat(%n, %a); %a.at(%i); %a.join(%p); %a.reverse(); [%a, %a].flat()
%a.indexOf(%n, %i); %a.indexOf(%n); %a.lastIndexOf(%n); %a.lastIndexOf(%n, %c); %a.includes(%n, %i); %a.fill(%n, %i, %i)
%a.copyWithin(%i, %i, %i); %a.sort(); %a.filter(x => x === x).sort((x, y) => x < y ? -1 : x > y ? 1 : 0); [%s, %s, %s].sort()
changed(%a, a => a.splice(%i)); changed(%a, a => a.splice(%i, %i)); changed(%a, a => a.splice(%i, %i, %n, %n))
changed(%a, a => a.shift()); changed(%a, a => a.pop()); changed(%a, a => a.unshift(%n, %n)); changed(%a, a => a.push(%n, %n))
%a.map((x, i) => x * i); %a.filter(x => x > %n); %a.some(x => x === %n); %a.every(x => x < %n); %a.find(x => x > %n)
%a.findIndex(x => x > %n); %a.findLast(x => x > %n); %a.findLastIndex(x => x > %n); %a.flatMap(x => [x, %n])
%a.reduce((x, y) => x - y, %n); %a.reduceRight((x, y) => x - y, %n); [...new Set(%a)]; Array.from(%s); [...%s]
[...new Map(%a.map((x, i) => [x, i]))]; Math.max(...%a); Math.min(...%a); Object.entries(Object.assign({}, { a: %j }, { b: %j }))
%s.slice(%i, %i); %s.substring(%i, %i); %s.substr(%i, %i); %s.substr(%i); %s.charAt(%i); %s.charCodeAt(%i); %s.codePointAt(%i)
%s.at(%i); %s.indexOf(%p, %i); %s.lastIndexOf(%p, %i); %s.includes(%p, %i); %s.startsWith(%p, %i); %s.endsWith(%p, %i)
%s.split(%p); %s.split(%p, %i); %s.trim(); %s.trimStart(); %s.trimEnd(); %s.repeat(%c); %s.padStart(%c, %p); %s.padEnd(12, %p)
%s.replace(%p, %p); %s.replaceAll(%p, %p); %s.toUpperCase(); %s.toLowerCase(); %s.concat(%s, %p); %s < %s
parseInt(%d); parseInt(%d, 16); parseFloat(%d); Number(%d); (%n).toFixed(%c); (%n).toString(2); (%n).toPrecision(3)
Math.round(%n); Math.floor(%n); Math.ceil(%n); Math.trunc(%n); Math.abs(%n); Math.sign(%n); Math.min(%n, %n); Math.max(%n, %n)
Math.imul(%n, %n); Math.clz32(%n); Math.fround(%n); Math.sqrt(%n); Number.isInteger(%n); Object.is(%n, %n)
JSON.stringify(%j); JSON.stringify(%j, null, %c); JSON.parse(JSON.stringify(%j)); structuredClone(%j)
`.trim().split(/\n|; /)

// Untyped, so that node can run the same text.
const PRELUDE = `
function changed(array, change) { return [change(array), array] }
function show(value) {
    if (Array.isArray(value)) return "[" + value.map(show).join() + "]"
    return typeof value === "number" ? Object.is(value, -0) ? "-0" : "" + value : "" + JSON.stringify(value)
}`

// An empty literal has no element type to check the arguments against.
const drawCall = () => pick(TEMPLATES).replace(/%(\w)/g, (_, kind) => KINDS[kind]().replace(/^\[\]$/, "[0].slice(1)"))

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "thumbc-"))
const file = path.join(folder, "calls.ts")
for (let seed = firstSeed; seed < firstSeed + programCount; seed++) {
    state = Math.imul(seed, 0x9e3779b1)
    const calls = Array.from({ length: CALLS_IN_A_PROGRAM }, drawCall)
    const program = `${PRELUDE}\n${calls.map(call => `console.log(show(${call}))`).join("\n")}\n`
    const expected = []
    new Function("console", program)({ log: line => expected.push(line) })
    fs.writeFileSync(file, program)

    const options = VARIANTS[seed % VARIANTS.length], name = ["random calls, seed", seed, ...options].join(" ")
    const run = attempt(THUMBC, ["run", file, ...options])
    const found = run.stdout.split("\n")
    const wrong = expected.findIndex((line, i) => line !== found[i])
    if (wrong < 0) {
        console.log(`ok ${name}`)
    } else {
        console.log(`FAIL ${name}: ${calls[wrong]} is ${expected[wrong]}, not ${found[wrong]} ${run.stderr}`)
        process.exitCode = 1
    }
}
fs.rmSync(folder, { recursive: true })
