// The code samples in pxt-microbit's own docs. Each that pxt compiles must build, and run for two emulated seconds.
// As a script (`make samples`) this tries them all on both boards, and fails below 98% on the v2.
"use strict"
const fs = require("node:fs")
const path = require("node:path")
const { loadPxt } = require("../bench/pxt/load.js")
const { scratchPath } = require("../harness.js")
const { THUMBC, attempt } = require("../processes")

const PACKAGE = path.dirname(require.resolve("pxt-microbit/package.json"))
const FENCE = /^[ \t]*```(?:blocks|typescript|spy)[ \t]*\r?\n(.*?)^[ \t]*```/gms
const REQUIRED_SHARE = 0.98

/** @typedef {{place: string, source: string}} Sample */

/** @returns {Sample[]} */
function readSamples() {
    const docs = path.join(PACKAGE, "docs")
    const pages = fs.readdirSync(docs, { recursive: true, encoding: "utf8" }).filter(name => name.endsWith(".md"))
    return pages.sort().flatMap(page => {
        const text = fs.readFileSync(path.join(docs, page), "utf8")
        const lineAt = (/** @type {number} */ index) => text.slice(0, index).split("\n").length
        return [...text.matchAll(FENCE)].map(fence => ({ place: `${page}:${lineAt(fence.index)}`, source: fence[1] }))
    })
}

/** @type {any} */
let pxt

/**
 * Whether pxt compiles it with the packages of a new project.
 * @param {Sample} sample
 * @returns {Promise<boolean>}
 */
async function pxtCompiles({ source }) {
    pxt ??= loadPxt("pxt-microbit").pxt
    const manifest = { name: "sample", dependencies: { core: "*", radio: "*", microphone: "*" }, files: ["main.ts"] }
    return (await pxt.simpleCompileAsync({ "pxt.json": JSON.stringify(manifest), "main.ts": source })).success
}

/**
 * @param {Sample} sample
 * @param {string} board
 * @param {string[]} options for thumbc
 * @returns {string | undefined} what went wrong
 */
function findFailure({ source }, board, options = []) {
    const file = scratchPath(".ts")
    fs.writeFileSync(file, source)
    const words = ["run", file, "--makecode", PACKAGE, "--board", board, "--for", "2000", ...options]
    const { status, signal, stderr } = attempt(THUMBC, words)
    if (status === 0) return undefined
    return stderr.match(/\b(error|panic)\b.*/)?.[0] ?? `${signal ?? "status " + status}: ${stderr.split("\n")[0]}`
}

/** @param {string[]} options for thumbc */
async function main(options) {
    const samples = readSamples(), compiled = []
    for (const sample of samples) if (await pxtCompiles(sample)) compiled.push(sample)
    console.log(`pxt compiles ${compiled.length} of ${samples.length} samples`)
    for (const board of ["microbit-v2", "microbit-v1"]) {
        /** @type {Map<string, string[]>} */
        const placesByCause = new Map()
        for (const sample of compiled) {
            const cause = findFailure(sample, board, options)
            if (cause) placesByCause.set(cause, [...(placesByCause.get(cause) ?? []), sample.place])
        }
        const passed = compiled.length - [...placesByCause.values()].flat().length, share = passed / compiled.length
        console.log(`\n${board}: ${passed} run (${(100 * share).toFixed(1)}%)`)
        for (const [cause, places] of placesByCause) console.log(`  ${cause}\n${places.map(place => "    " + place).join("\n")}`)
        if (board === "microbit-v2" && share < REQUIRED_SHARE) process.exitCode = 1
    }
}

if (require.main === module) main(process.argv.slice(2))

module.exports = { findFailure, pxtCompiles, readSamples }
