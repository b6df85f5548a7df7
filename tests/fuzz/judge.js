// Runs programs under `thumbc test`, against what node made of them.
"use strict"
const fs = require("node:fs")
const path = require("node:path")
const { scratchPath } = require("../harness")
const { THUMBC, attempt, succeed } = require("../processes")
const { outcomeInNode } = require("./oracle")
const { randomProgram } = require("./program")
const { Random } = require("./random")

const MOST_INSTRUCTIONS = "100000000"

/**
 * @typedef {{name: string, source: string, options: string, outcome: import("./oracle").Outcome}} Case
 * @typedef {Case & {report: string}} Failure Its options are those under which it failed.
 */

const OPTIMIZATIONS = succeed(THUMBC, ["help", "optimisations"]).match(/^[a-z-]+(?= {2})/gm) ?? []

/** One program in four has some optimisations off, since no pass may lean on another. @param {number} seed */
function optionsOfSeed(seed) {
    const random = new Random(-seed)
    return random.chance(0.25) ? `--disable ${random.several(1, 3, () => random.pick(OPTIMIZATIONS))}` : ""
}

/** @param {number} seed @returns {Case} */
function caseOfSeed(seed) {
    const source = randomProgram(seed)
    return { name: `seed_${seed}`, source, options: optionsOfSeed(seed), outcome: outcomeInNode(source) }
}

/** As a test that `thumbc test` can run. @param {string} folder @param {Case} test */
function writeCase(folder, { name, source, options, outcome }) {
    const notes = (options ? `// options: ${options}\n` : "") + (outcome.panic ? `// panics: ${outcome.panic}\n` : "")
    fs.mkdirSync(folder, { recursive: true })
    fs.writeFileSync(path.join(folder, name + ".ts"), source + notes)
    fs.writeFileSync(path.join(folder, name + ".out"), outcome.printed)
}

/** @param {Case[]} cases @param {string[]} options Of `thumbc test`. @returns {Failure[]} */
function failuresOf(cases, options) {
    if (cases.length === 0) return []
    const folder = scratchPath()
    for (const test of cases) writeCase(folder, test)
    const command = ["test", folder, "--jobs", "1", "--verify", "--max-instructions", MOST_INSTRUCTIONS, ...options]
    const { stdout, stderr } = attempt(THUMBC, command)
    fs.rmSync(folder, { recursive: true })
    const reports = stdout.replaceAll(folder + path.sep, "").split(/^(?=FAIL |\d+ passed)/m)
    const failures = cases.flatMap(test => reports.flatMap(text => {
        const [, variant = "", report] = text.match(new RegExp(`^FAIL ${test.name}\\.ts: (?:with (.*?): )?([^]*)`)) ?? []
        return report ? [{ ...test, options: `${test.options} ${variant}`.trim(), report: report.trimEnd() }] : []
    }))
    if (!stdout.endsWith(`${cases.length - failures.length} passed, ${failures.length} failed\n`)) throw new Error(`thumbc test broke down: ${stdout}${stderr}`)
    return failures
}

/** One program that runs these in turn, under the options of the first. @param {Case[]} cases @returns {Case} */
function packOf(cases) {
    if (cases.length === 1) return cases[0]
    const source = cases.map(test => `namespace ${test.name} {\n${test.source}}\n`).join("")
    return { ...cases[0], name: `${cases[0].name}_pack`, source, outcome: { printed: cases.map(test => test.outcome.printed).join("") } }
}

/** Runs each case every way. A pack fails as itself only if none of its programs fails alone.
 * @param {Case[]} cases @param {number} size @returns {Failure[]} */
function failuresInPacks(cases, size) {
    const groups = cases.filter(test => test.outcome.panic).map(test => [test])
    for (const rest = cases.filter(test => !test.outcome.panic); rest.length > 0;) groups.push(rest.splice(0, size))
    const packs = groups.map(packOf)
    return failuresOf(packs, ["--thorough"]).flatMap(failure => {
        const group = groups[packs.findIndex(pack => pack.name === failure.name)]
        const alone = group.length > 1 ? failuresOf(group.map(test => ({ ...test, options: failure.options })), []) : []
        return alone.length > 0 ? alone : [failure]
    })
}

module.exports = { OPTIMIZATIONS, caseOfSeed, failuresInPacks, failuresOf, optionsOfSeed, writeCase }
