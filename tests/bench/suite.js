// What the benchmarks are, and the ways to run a command that measuring and testing them share.
"use strict"
const fs = require("node:fs")
const os = require("node:os")
const path = require("node:path")
const { THUMBC, succeedLater } = require("../processes")

const BOARDS = ["microbit-v1", "microbit-v2"]

// Kernels each strain one thing. Applications are larger, and sketches are in the style that beginners write.
const GROUPS = {
    kernels: ["binary_trees", "closures", "copy", "fannkuch", "iface_dispatch", "map_fields", "nbody", "richards",
        "sprites", "strings"],
    applications: ["blocks", "event_bus", "parser", "pathfinding", "sensors", "text"],
    sketches: ["balls", "hashes", "league", "messages", "pixels"],
}
const PROGRAMS = Object.values(GROUPS).flat()
const GAMES = ["empty", "rocks"]
const DISPATCH_SPECIALIZATIONS = ["exact-wrappers", "shared-thunks", "direct-fields"]


/** @param {string} program */
const sourceOf = program => path.join(__dirname, "programs", `${program}.ts`)
/** @param {string} program */
const expectedOutput = program => fs.readFileSync(path.join(__dirname, "programs", `${program}.out`), "utf8")
/** @param {string} game */
const folderOf = game => path.join(__dirname, "arcade", game)

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "thumbc-bench-"))
process.on("exit", () => fs.rmSync(scratch, { recursive: true }))
let scratchFiles = 0

/** @param {string} extension */
const scratchFile = extension => path.join(scratch, `${scratchFiles++}.${extension}`)

/** @param {string} text */
function scratchProgram(text) {
    const file = scratchFile("ts")
    fs.writeFileSync(file, text)
    return file
}

let freeCores = os.availableParallelism()
/** @type {(() => void)[]} */
const waiting = []

/**
 * Runs the job when a core is free.
 * @template T
 * @param {() => Promise<T>} job
 */
async function onFreeCore(job) {
    if (freeCores-- <= 0) await new Promise(resolve => waiting.push(() => resolve(undefined)))
    try {
        return await job()
    } finally {
        freeCores++
        waiting.shift()?.()
    }
}

/**
 * Rejects, with the command and its stderr, unless it succeeds.
 * @param {string} command
 * @param {(string | number)[]} parameters
 */
const run = (command, ...parameters) => onFreeCore(() => succeedLater(command, parameters))

module.exports = {
    BOARDS, DISPATCH_SPECIALIZATIONS, GAMES, GROUPS, PROGRAMS, THUMBC,
    expectedOutput, folderOf, onFreeCore, run, scratchFile, scratchProgram, sourceOf,
}
