// The survey of an Arcade project. It runs twice: in lockstep (lockstep.ts), where every frame, sound and line of the
// console must equal those in pxt's simulator; and unchanged, for its size, its speed and its panics.
"use strict"
const fs = require("node:fs")
const path = require("node:path")
// @ts-expect-error: pngjs has no types
const { PNG } = require("pngjs")
const { scratchPath } = require("../harness")
const { END, patchTarget, readLockstep, renameNatives } = require("./lockstep")
const { buildFailure, runThumbc } = require("./thumbc")

/** @typedef {import("./survey").Context} Context @typedef {import("./survey").Finding} Finding */
/** @typedef {{time: number, key: string, isDown: boolean}} Press */

const TARGET = path.dirname(require.resolve("pxt-arcade/package.json"))
const KEYS = ["left", "up", "right", "down", "A", "B"] // in the order of their ids, from 1
const LOCKSTEP_MILLISECONDS = 20000
const PLAIN_MILLISECONDS = 6000
// The natives that arcade_lockstep.ts defines anew.
const REPLACED = ["loops::pause", "loops::forever", "music::queuePlayInstructions", "pxt::setPalette", "pxt::updateScreen",
    ...["millis", "micros", "waitMicros", "runInParallel", "waitForEvent", "raiseEvent", "internalOnEvent", "reset",
        "deviceSerialNumber", "deviceDalVersion"].map(name => "control::" + name)]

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

/** @type {{script: string, folder: string, patches: unknown} | undefined} */
let prepared

/** What every project of one survey shares. @param {Context} context */
function prepare({ seed, frame }) {
    const presses = planPresses(seed)
    const script = scratchPath(".txt")
    fs.writeFileSync(script, presses.map(({ time, key, isDown }) => `${time} ${isDown ? "press" : "release"} ${key}\n`).join(""))
    const source = writePlan(presses, frame) + readLockstep("arcade")
    return { script, ...patchTarget(TARGET, { source, host: "base", before: "control.ts" }, text => renameNatives(text, REPLACED)) }
}

/** Writes the frame that a run in lockstep showed, in the default palette. @param {string[]} lines @param {string} file */
function writeFrame(lines, file) {
    const columns = lines.filter(line => line.startsWith("lockstep column ")).map(line => Buffer.from(line.split(" ")[2], "hex"))
    if (!columns.length) return
    const { palette } = JSON.parse(require(path.join(TARGET, "built/target.json")).bundledpkgs.device["pxt.json"])
    const png = new PNG({ width: columns.length, height: columns[0].length })
    columns.forEach((column, x) => column.forEach((index, y) =>
        png.data.write(palette[index & 15].slice(1) + "ff", 4 * (y * columns.length + x), "hex")))
    fs.writeFileSync(file, PNG.sync.write(png))
}

/** @param {import("./thumbc").Run} ours @param {{output: string, failure?: string}} theirs @param {Context} context @returns {Finding} */
function compare(ours, theirs, context) {
    const [ourLines, theirLines] = [ours.output, theirs.output].map(output => output.split("\n").slice(0, -1))
    writeFrame(ourLines, context.keep("thumbc.png"))
    writeFrame(theirLines, context.keep("pxt.png"))
    const common = Math.min(ourLines.length, theirLines.length)
    const first = ourLines.slice(0, common).findIndex((line, index) => line !== theirLines[index])
    if (first >= 0) return { verdict: "differs", detail: `"${ourLines[first].slice(0, 50)}", not "${theirLines[first].slice(0, 50)}"` }
    const frames = ourLines.slice(0, common).filter(line => line.startsWith("lockstep frame ")).length
    if (ourLines.includes(END) && theirLines.includes(END)) return { verdict: "alike", detail: `${frames} frames` }
    if (ours.panic === 21) return { verdict: "needs RAM", detail: `in lockstep, after ${frames} frames` }
    if (!theirLines.includes(END) && theirLines.length === common) {
        const outcome = ourLines.length === common && ours.message ? ours.message : "thumbc goes on"
        return { verdict: "pxt fails", detail: `after ${frames} frames: ${theirs.failure ?? "it stalls"}; ${outcome}` }
    }
    return { verdict: ours.panic ? "panics" : "differs", detail: `in lockstep, after ${frames} frames: ${ours.message}` }
}

/** @param {import("./projects").Project} project @param {Context} context @returns {Promise<Finding>} */
async function examine(project, context) {
    const { script, folder, patches } = (prepared ??= prepare(context))
    const theirs = await context.askPxt(require.resolve("./arcade_pxt"), { files: project.files, patches })
    if (theirs.errors) return { verdict: "pxt refuses", detail: theirs.errors.split("\n")[0] }

    const inLockstep = runThumbc(project, context, "lockstep", ["--makecode", folder, "--max-instructions", 1500000000])
    if (!inLockstep.isBuilt) return buildFailure(inLockstep)
    const finding = compare(inLockstep, theirs, context)
    if (context.isQuick) return finding

    const words = ["--makecode", TARGET, "--for", PLAIN_MILLISECONDS, "--input", script, "--screenshot", context.keep("screen.png")]
    const plain = runThumbc(project, context, "plain", words)
    if (!plain.isBuilt) return buildFailure(plain)
    const figures = plain.stats
    if (finding.verdict !== "alike" && finding.verdict !== "needs RAM") return { ...finding, figures }
    if (plain.message) return { verdict: plain.panic === 21 ? "needs RAM" : "panics", detail: plain.message, figures }
    return { ...finding, figures }
}

module.exports = { examine }
