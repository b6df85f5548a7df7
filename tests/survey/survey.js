// Gives a verdict on each MakeCode project in a folder, by comparing thumbc with pxt. docs/survey.md has the method.
//
//     node survey.js FOLDER... [--out FOLDER] [--cache FOLDER] [--only PATTERN] [--again] [--seed N] [--quick]
//                    [-- OPTION OF THUMBC...]
//
// Each target has a module of its name, whose `examine(project, context)` promises a Finding.
"use strict"
const fs = require("node:fs")
const path = require("node:path")
const { parseArgs } = require("node:util")
const { askPxt, dismissPxt } = require("./judge")
const { findProjects, readProject } = require("./projects")

/** Every verdict, and whether it is a fault of thumbc's. */
const IS_FAULT = {
    "alike": false,
    "runs": false,
    "needs RAM": false,
    "needs flash": false,
    "needs a native": false,
    "pxt refuses": false,
    "pxt fails": false,
    "refused": true,
    "panics": true,
    "differs": true,
}

/**
 * @typedef {{verdict: keyof IS_FAULT, detail: string, figures?: Record<string, number>}} Finding
 *
 * @typedef {object} Context
 * @property {string[]} options for every run of thumbc
 * @property {number} seed of the presses
 * @property {boolean} isQuick whether to leave out the runs that are not compared with pxt
 * @property {(name: string) => string} keep the path for a file that is kept with the project's finding
 * @property {(script: string, question: unknown) => Promise<any>} askPxt see judge.js
 */

function readArguments() {
    const words = process.argv.slice(2)
    const end = words.includes("--") ? words.indexOf("--") : words.length
    const { values, positionals } = parseArgs({
        args: words.slice(0, end),
        allowPositionals: true,
        options: {
            out: { type: "string", default: "build/survey/findings" },
            cache: { type: "string", default: "build/survey/pxt" },
            only: { type: "string", default: "" },
            again: { type: "boolean", default: false },
            seed: { type: "string", default: "1" },
            quick: { type: "boolean", default: false },
        },
    })
    return { ...values, folders: positionals, options: words.slice(end + 1) }
}

/** @param {import("./projects").Project} project @param {ReturnType<typeof readArguments>} settings @returns {Promise<Finding>} */
async function examine(project, settings) {
    const keep = (/** @type {string} */ name) => path.join(settings.out, project.name, name)
    const file = keep("finding.json")
    if (settings.again && fs.existsSync(file)) {
        /** @type {Finding} */
        const earlier = JSON.parse(fs.readFileSync(file, "utf8"))
        if (!IS_FAULT[earlier.verdict]) return earlier
    }
    fs.mkdirSync(path.dirname(file), { recursive: true })
    const finding = await require("./" + project.target).examine(project, {
        options: settings.options,
        seed: Number(settings.seed),
        isQuick: settings.quick,
        keep,
        askPxt: askPxt.bind(null, settings.cache),
    })
    fs.writeFileSync(file, JSON.stringify(finding, null, 2) + "\n")
    return finding
}

async function main() {
    const settings = readArguments()
    /** @type {Finding[]} */
    const findings = []
    for (const top of settings.folders) {
        for (const folder of findProjects(top).filter(folder => new RegExp(settings.only).test(folder))) {
            const project = readProject(top, folder)
            const finding = await examine(project, settings)
            console.log(`${finding.verdict.padEnd(15)}${project.name}: ${finding.detail}`)
            findings.push(finding)
        }
    }
    await dismissPxt()
    const counts = Object.keys(IS_FAULT).map(verdict => ({ verdict, count: findings.filter(one => one.verdict === verdict).length }))
    console.log([`${findings.length} projects`, ...counts.filter(({ count }) => count).map(({ verdict, count }) => `${verdict}: ${count}`)].join("; "))
    if (!findings.length || findings.some(({ verdict }) => IS_FAULT[verdict])) process.exitCode = 1
}

main()
