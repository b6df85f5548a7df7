// Compiles random programs with a thumbc that gcc has instrumented, and lists what they never reach in the optimiser.
// coverage.js FOLDER COUNT FIRST_SEED, where FOLDER holds that build. A line marked `?` ran, but not every way.
"use strict"
const fs = require("node:fs")
const path = require("node:path")
const { scratchPath } = require("../harness")
const { succeed } = require("../processes")
const { optionsOfSeed } = require("./judge")
const { randomProgram } = require("./program")

const PARTS = ["compiler/passes", "thumb/emit/registers", "thumb/shrink"]

/** @typedef {{line_number: number, count: number, branches: {count: number}[]}} Line */

const [folder, count, firstSeed] = [process.argv[2], Number(process.argv[3]), Number(process.argv[4])]

/** @param {string} part */
const countFiles = part => fs.readdirSync(path.join(folder, "host", part), { recursive: true, encoding: "utf8" })
    .filter(name => name.endsWith(".gcda")).sort().map(name => path.join(folder, "host", part, name))

/** Prints what was missed, and gives all its lines. @param {string} counts @returns {Line[]} */
function reportFile(counts) {
    const source = path.relative(path.join(folder, "host"), counts).replace(/gcda$/, "c")
    /** @type {{files: {file: string, lines: Line[]}[]}} */
    const { files } = JSON.parse(succeed("gcov", ["--branch-probabilities", "--json-format", "--stdout", counts]))
    const text = fs.readFileSync(source, "utf8").split("\n")
    const lines = (files.find(({ file }) => file === source)?.lines ?? [])
        .filter(line => !/\b(BUG|REQUIRE|NOT_IN_FAMILY)\(/.test(text[line.line_number - 1]))
    for (const line of lines.filter(each => !each.count || each.branches.some(branch => !branch.count)))
        console.log(`${line.count ? "?" : "#"} ${source}:${line.line_number}: ${text[line.line_number - 1].trim()}`)
    return lines
}

/** @param {{count: number}[]} items */
const share = items => `${items.filter(item => item.count).length} of ${items.length}`

for (const file of PARTS.flatMap(countFiles)) fs.rmSync(file)
const program = scratchPath(".ts"), image = scratchPath(".bin")
for (let seed = firstSeed; seed < firstSeed + count; seed++) {
    fs.writeFileSync(program, randomProgram(seed))
    const options = `${optionsOfSeed(seed)} --board microbit-v${1 + (seed >> 1) % 2} ${seed % 11 ? "" : "--assert-facts"}`
    succeed(path.join(folder, "thumbc"), ["build", program, "-o", image, ...options.split(" ").filter(Boolean)])
}
const totals = PARTS.map(part => {
    const lines = countFiles(part).flatMap(reportFile)
    return `${part}: ${share(lines)} lines, ${share(lines.flatMap(line => line.branches))} branches`
})
console.log(totals.join("\n"))
