// Compares thumbc with node on random programs, at -O0, optimised and with the collector stressed, on both micro:bits.
"use strict"
const fs = require("node:fs")
const path = require("node:path")
const { parseArgs } = require("node:util")
const { cliffsOf } = require("./cliffs")
const { OPTIMIZATIONS, caseOfSeed, failuresInPacks, failuresOf, writeCase } = require("./judge")
const { outcomeInNode } = require("./oracle")
const { reduce, suspectsOf, symptomOf } = require("./reduce")

const USAGE = `fuzz.js COUNT [FIRST_SEED]  leaves each failure in build/fuzz, and reduces the first of each kind; it also names
                            each program that is much smaller or faster with one optimisation off
    --pack N                puts N programs in one image, which is quicker but leaves the optimiser less to prove
    --no-reducing
fuzz.js FILE.ts...          reduces programs that fail under the \`// options:\` that they state`

const FINDINGS = "build/fuzz"
const BATCH = 100

// This many programs of each batch are also measured with each optimisation off.
const MEASURED = 4

/** @param {import("./judge").Failure} failure */
function keep(failure) {
    writeCase(FINDINGS, failure)
    console.log(`FAIL ${path.join(FINDINGS, failure.name)}.ts ${failure.options}: ${failure.report}`)
    process.exitCode = 1
}

/** @param {import("./judge").Failure} failure */
function keepReduced(failure) {
    const reduced = reduce({ ...failure, name: failure.name + "_reduced" })
    keep(reduced)
    console.log(`${reduced.source}It passes without: ${suspectsOf(reduced).join(", ") || "no single optimisation"}\n`)
}

/** @param {string} file */
function reduceFile(file) {
    const text = fs.readFileSync(file, "utf8"), source = text.replace(/\/\/ (options|panics|prints):.*/g, "")
    const test = { name: path.basename(file, ".ts"), source, options: text.match(/\/\/ options: (.*)/)?.[1] ?? "", outcome: outcomeInNode(source) }
    if (test.outcome.excuse) throw new Error(`node cannot judge ${file}: ${test.outcome.excuse}`)
    const [failure] = failuresOf([test], [])
    if (failure) keepReduced(failure)
    else console.log(`ok ${file}`)
}

/** A program that node cannot judge does not count.
 * @param {number} count @param {number} firstSeed @param {{pack: string, "no-reducing": boolean}} options */
function fuzz(count, firstSeed, options) {
    const symptoms = new Set()
    for (let seed = firstSeed, judged = 0, failed = 0; judged < count;) {
        const drawn = Array.from({ length: Math.min(BATCH, count - judged) }, () => caseOfSeed(seed++))
        const cases = drawn.filter(test => !test.outcome.excuse)
        for (const failure of failuresInPacks(cases, Number(options.pack))) {
            failed++
            keep(failure)
            if (!options["no-reducing"] && !symptoms.has(symptomOf(failure))) keepReduced(failure)
            symptoms.add(symptomOf(failure))
        }
        for (const test of cases.slice(0, MEASURED)) {
            const cliffs = cliffsOf(test.source, OPTIMIZATIONS)
            if (cliffs.length) writeCase(FINDINGS, test)
            for (const cliff of cliffs) console.log(`WORSE ${path.join(FINDINGS, test.name)}.ts: ${cliff}`)
        }
        judged += cases.length
        console.log(`seeds ${firstSeed} to ${seed - 1}: ${judged} programs, ${failed} failed`)
    }
}

const { values, positionals } = parseArgs({
    options: { pack: { type: "string", default: "1" }, "no-reducing": { type: "boolean", default: false } },
    allowPositionals: true,
})
const [count, firstSeed = 1] = positionals.map(Number)
if (count > 0 && Number.isInteger(firstSeed) && Number(values.pack) >= 1) {
    fuzz(count, firstSeed, values)
} else if (positionals.length > 0 && positionals.every(word => word.endsWith(".ts"))) {
    positionals.forEach(reduceFile)
} else {
    console.error(USAGE)
    process.exitCode = 2
}
