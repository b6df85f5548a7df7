// The survey of an Arcade project. It runs twice: in lockstep (lockstep.ts), where every frame, sound and line of the
// console must equal those in pxt's simulator; and unchanged, for its size, its speed and its panics.
"use strict"
const fs = require("node:fs")
const path = require("node:path")
// @ts-expect-error: pngjs has no types
const { PNG } = require("pngjs")
const { scratchPath } = require("../harness")
const { END, patchTarget, readLockstep, renameNatives } = require("./patches")
const { buildFailure, runThumbc } = require("./thumbc")

/** @typedef {import("./survey").Context} Context @typedef {import("./survey").Finding} Finding */
/** @typedef {import("./projects").Project} Project @typedef {import("./thumbc").Run} Run */
/** @typedef {{output: string, failure?: string, isAtLimit?: boolean}} Simulation */
/** @typedef {{time: number, key: string, isDown: boolean}} Press */

const TARGET = path.dirname(require.resolve("pxt-arcade/package.json"))
const KEYS = ["left", "up", "right", "down", "A", "B"] // in the order of their ids, from 1
const LOCKSTEP_MILLISECONDS = 20000
const LOCKSTEP_INSTRUCTIONS = 200000000
const PLAIN_MILLISECONDS = 5000
const HEAP_IS_FULL = 21
// The natives that arcade_lockstep.ts defines anew.
const REPLACED = ["loops::pause", "loops::forever", "music::queuePlayInstructions", "pxt::setPalette", "pxt::updateScreen",
    ...["millis", "micros", "waitMicros", "runInParallel", "waitForEvent", "raiseEvent", "internalOnEvent", "reset",
        "deviceSerialNumber", "deviceDalVersion"].map(name => "control::" + name)]

// The engine's effects each draw a seed when they are made, and pxt makes some that the game never uses.
const fixSeeds = (/** @type {string} */ text) => text.replace(/(?<=seed === undefined\) seed = )Math\.randomRange\(.*\)/, "4321")

// An extension may declare the display's native for itself, as ray casters do.
const OWN_DISPLAY = /\/\/% *shim=pxt::updateScreen\s+function (\w+)\([^{]*\{\s*\}/g

/** The project, or a copy of it whose frames all go through lockstep. @param {Project} project @returns {Project} */
function redirectFrames(project) {
    const changed = Object.entries(project.files).filter(([, text]) => text.match(OWN_DISPLAY))
    if (!changed.length) return project
    const copy = { ...project, folder: scratchPath(), files: { ...project.files } }
    fs.cpSync(project.folder, copy.folder, { recursive: true })
    for (const [name, text] of changed) {
        copy.files[name] = text.replace(OWN_DISPLAY, "function $1(picture: Image) {\n_screen_internal.updateScreen(picture) }")
        fs.writeFileSync(path.join(copy.folder, name), copy.files[name])
    }
    return copy
}

/**
 * A player who taps A through the titles, then wanders, mostly to the right, and goes on tapping A and sometimes B.
 * @param {number} seed @returns {Press[]}
 */
function planPresses(seed) {
    const below = (/** @type {number} */ limit) => ((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) >>> 12) % limit
    /** @type {Press[]} */
    const presses = []
    const hold = (/** @type {string} */ key, /** @type {number} */ time, /** @type {number} */ length) =>
        presses.push({ time, key, isDown: true }, { time: time + length, key, isDown: false })
    for (let time = 900; time < LOCKSTEP_MILLISECONDS; time += 280 + below(200)) hold(time > 4000 && !below(5) ? "B" : "A", time, 140)
    for (let time = 3000, length; time < LOCKSTEP_MILLISECONDS; time += length + 70) {
        length = 200 + below(900)
        hold(["right", "right", "left", "up", "down"][below(5)], time, length)
    }
    return presses.sort((one, other) => one.time - other.time)
}

/** @param {Press[]} presses @param {number} shownFrame */
function writePlan(presses, shownFrame) {
    const bytes = presses.flatMap(({ time, key, isDown }) => [time & 0xff, time >> 8, KEYS.indexOf(key) + 1, Number(isDown)])
    return `namespace lockstepPlan {
    export const MILLISECONDS = ${LOCKSTEP_MILLISECONDS}, SHOWN_FRAME = ${shownFrame}
    export const PRESSES = hex\`${Buffer.from(bytes).toString("hex")}\`
}\n`
}

/** @type {Map<string, ReturnType<typeof patchTarget>>} by the text of the plan */
const targets = new Map()

/**
 * Both compilers' runs in lockstep. They stop at `shownFrame`, if it comes, and list its pixels.
 * @param {Project} original @param {Context} context @param {number} shownFrame
 * @returns {Promise<{errors: string} | {ours: Run, theirs: Simulation}>}
 */
async function runInLockstep(original, context, shownFrame) {
    const project = redirectFrames(original)
    const plan = writePlan(planPresses(context.seed), shownFrame)
    const addition = { source: plan + readLockstep("arcade"), host: "base", before: "control.ts" }
    const target = targets.get(plan) ?? patchTarget(TARGET, addition, text => fixSeeds(renameNatives(text, REPLACED)))
    targets.set(plan, target)
    const { code, errors } = await context.askPxt(require.resolve("./arcade_pxt"), { files: project.files, patches: target.patches })
    if (errors) return { errors }
    const words = ["--makecode", target.folder, "--max-instructions", LOCKSTEP_INSTRUCTIONS]
    return {
        theirs: await context.askPxt(require.resolve("./arcade_simulator"), { code }),
        ours: runThumbc(project, context, shownFrame < 0 ? "lockstep" : "frame", words),
    }
}

/** The whole lines. @param {{output: string}} run */
const linesOf = ({ output }) => output.split("\n").slice(0, -1)

/** Writes the frame that a run listed, in the default palette, and gives its columns. @param {{output: string}} run @param {string} file */
function writeFrame(run, file) {
    const columns = linesOf(run).filter(line => line.startsWith("lockstep column ")).map(line => Buffer.from(line.split(" ")[2], "hex"))
    if (!columns.length) return columns
    const { palette } = JSON.parse(require(path.join(TARGET, "built/target.json")).bundledpkgs.device["pxt.json"])
    const png = new PNG({ width: columns.length, height: columns[0].length })
    columns.forEach((column, x) => column.forEach((index, y) =>
        png.data.write(palette[index & 15].slice(1) + "ff", 4 * (y * columns.length + x), "hex")))
    fs.writeFileSync(file, PNG.sync.write(png))
    return columns
}

/** Runs again as far as a frame, keeps both pictures, and says how they differ. @param {Project} project @param {Context} context @param {number} frame */
async function describeFrame(project, context, frame) {
    const runs = await runInLockstep(project, context, frame)
    if ("errors" in runs) throw new Error(runs.errors)
    const [ours, theirs] = [writeFrame(runs.ours, context.keep("thumbc.png")), writeFrame(runs.theirs, context.keep("pxt.png"))]
    const changes = ours.flatMap((column, x) => [...column].flatMap((colour, y) =>
        colour === theirs[x]?.[y] ? [] : [`${colour} at ${x},${y}, not ${theirs[x]?.[y]}`]))
    return `${changes.length} pixels of frame ${frame}, from ${changes[0]}`
}

/** @param {Project} project @param {Context} context @param {string} ours @param {string} theirs the first lines that differ */
async function describeDifference(project, context, ours, theirs) {
    const [ourFrame, theirFrame] = [ours, theirs].map(line => line.match(/^lockstep frame (\d+) .* pixels (\d+)/))
    if (ourFrame && theirFrame && ourFrame[2] !== theirFrame[2]) return describeFrame(project, context, Number(ourFrame[1]))
    return `"${ours.slice(0, 100)}", not "${theirs.slice(0, 100)}"`
}

/** @param {Project} project @param {Context} context @param {{ours: Run, theirs: Simulation}} runs @returns {Promise<Finding>} */
async function compare(project, context, { ours, theirs }) {
    const [ourLines, theirLines] = [linesOf(ours), linesOf(theirs)]
    fs.writeFileSync(context.keep("pxt.log"), `${theirs.failure ?? ""}\n${theirs.output}`)
    const common = ourLines.slice(0, theirLines.length)
    const first = common.findIndex((line, index) => line !== theirLines[index])
    if (first >= 0) return { verdict: "differs", detail: await describeDifference(project, context, ourLines[first], theirLines[first]) }
    const frames = `${common.filter(line => line.startsWith("lockstep frame ")).length} frames`
    if (common.includes(END)) return { verdict: "alike", detail: frames }
    if (ours.panic === HEAP_IS_FULL) return { verdict: "needs RAM", detail: `in lockstep, after ${frames}` }
    const isCutShort = theirs.isAtLimit && theirLines.length === common.length
    if (isCutShort || (ours.isAtLimit && ourLines.length === common.length)) return { verdict: "alike", detail: `${frames}, up to a limit` }
    if (!theirLines.includes(END) && theirLines.length === common.length) {
        const outcome = ourLines.length === common.length ? ours.message : "thumbc goes on"
        return { verdict: "pxt fails", detail: `after ${frames}: ${theirs.failure ?? "it stalls"}; ${outcome}` }
    }
    return { verdict: ours.panic ? "panics" : "differs", detail: `in lockstep, after ${frames}: ${ours.message}` }
}

/** @param {Project} project @param {Context} context */
function runUnchanged(project, context) {
    const script = context.keep("presses.txt")
    const lines = planPresses(context.seed).map(({ time, key, isDown }) => `${time} ${isDown ? "press" : "release"} ${key}\n`)
    fs.writeFileSync(script, lines.join(""))
    const words = ["--makecode", TARGET, "--for", PLAIN_MILLISECONDS, "--input", script, "--screenshot", context.keep("screen.png")]
    return runThumbc(project, context, "plain", words)
}

/** @param {Project} project @param {Context} context @returns {Promise<Finding>} */
async function examine(project, context) {
    const runs = await runInLockstep(project, context, -1)
    if ("errors" in runs) return { verdict: "pxt refuses", detail: runs.errors.split("\n")[0] }
    if (!runs.ours.isBuilt) return buildFailure(runs.ours)
    const finding = await compare(project, context, runs)
    if (context.isQuick) return finding

    const plain = runUnchanged(project, context)
    if (!plain.isBuilt) return buildFailure(plain)
    if (finding.verdict !== "alike" || !plain.message) return { ...finding, figures: plain.stats }
    return { verdict: plain.panic === HEAP_IS_FULL ? "needs RAM" : "panics", detail: plain.message, figures: plain.stats }
}

module.exports = { examine }
