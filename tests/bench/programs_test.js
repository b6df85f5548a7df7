// Every benchmark prints what node prints: on both boards, with optimisations off, with the collector stressed, and
// under QEMU.
"use strict"
const fs = require("node:fs")
const vm = require("node:vm")
const typescript = require("typescript")
const { QEMU_MACHINES, runOnQemu } = require("../emulator/running")
const suite = require("./suite")
const { BOARDS, DISPATCH_SPECIALIZATIONS, GROUPS, PROGRAMS, THUMBC, expectedOutput, run, sourceOf } = suite

// MakeCode's names, as far as the benchmarks use them.
const PRELUDE = `
Math.idiv = (a, b) => (a / b) | 0
const NumberFormat = { Int16LE: "Int16" }
class Buffer extends Uint8Array {
    static create(size) { return new Buffer(size) }
    slice(offset = 0, length = -1) { return super.slice(offset, length < 0 ? undefined : offset + length) }
    getNumber(format, offset) { return new DataView(this.buffer)["get" + format](offset, true) }
    setNumber(format, offset, value) { new DataView(this.buffer)["set" + format](offset, value, true) }
}`

// Collecting at every allocation is slow, so these do less work for it.
const SHORTENINGS = {
    balls: [["frame < 120", "frame < 8"]],
    binary_trees: [["32 << (MAX_DEPTH - depth)", "2"]],
    blocks: [["dropped < 14", "dropped < 2"]],
    closures: [["analyse(120)", "analyse(12)"]],
    copy: [["rotateNumbers(100)", "rotateNumbers(10)"], ["cutCards(100)", "cutCards(10)"], ["(600)", "(60)"]],
    event_bus: [["minute < 400", "minute < 20"]],
    hashes: [["round < 40", "round < 1"]],
    league: [["week < 40", "week < 3"]],
    map_fields: [["play(300)", "play(40)"]],
    messages: [["n < 60", "n < 6"]],
    nbody: [["step < 40", "step < 2"]],
    parser: [["interpret(30)", "interpret(2)"]],
    pathfinding: [["trip < 48", "trip < 4"]],
    pixels: [["frame < 10", "frame < 1"]],
    sensors: [["time < 300", "time < 20"]],
    sprites: [["frame < 240", "frame < 60"]],
    strings: [["shuffleText(40)", "shuffleText(3)"]],
    text: [["round < 8", "round < 1"]],
}

function underNode(source) {
    let output = ""
    const { outputText } = typescript.transpileModule(source, { compilerOptions: { target: "es2020" } })
    vm.runInNewContext(`${PRELUDE}\n${outputText}`, { console: { log: line => output += `${line}\n` } })
    return output
}

async function underQemu(file, board, expected) {
    const hex = suite.scratchFile("hex")
    await run(THUMBC, "build", file, "--board", board, "-o", hex)
    const isComplete = output => output.split("\n").length >= expected.split("\n").length
    return (await suite.onFreeCore(() => runOnQemu(hex, board, isComplete))).output.replaceAll("\r", "")
}

const underThumbc = async (...parameters) => (await run(THUMBC, "run", ...parameters)).stdout

async function check(name, expected, output) {
    const found = await Promise.resolve(output).catch(error => error.message)
    console.log(found === expected ? `ok ${name}` : `FAIL ${name}: ${JSON.stringify(found)}`)
    if (found !== expected) process.exitCode = 1
}

for (const program of PROGRAMS) {
    const file = sourceOf(program), source = fs.readFileSync(file, "utf8"), expected = expectedOutput(program)
    const short = (SHORTENINGS[program] ?? []).reduce((text, [from, to]) => text.replace(from, to), source)
    const shortFile = suite.scratchProgram(short), shortExpected = underNode(short)
    const disabled = GROUPS.kernels.includes(program) ? [...DISPATCH_SPECIALIZATIONS, "bulk-copy", "devirtualize"] : []
    check(`${program} under node`, expected, underNode(source))
    for (const board of Object.keys(QEMU_MACHINES))
        check(`${program} under QEMU on ${board}`, expected, underQemu(file, board, expected))
    for (const board of BOARDS) {
        for (const options of [[], ["-O0"], ...disabled.map(name => ["--disable", name])]) {
            check([program, board, ...options].join(" "), expected, underThumbc(file, "--board", board, ...options))
        }
        check(`${program} ${board} stressed`, shortExpected, underThumbc(shortFile, "--board", board, "--stress-gc"))
    }
}
