// The survey of a micro:bit project. The judge is pxt's own image, on thumbc's emulator. In lockstep (lockstep.ts) the
// two images must print the same lines and send the same bytes by I2C. With the real drivers, thumbc's must not panic
// unless pxt's does. If the project has blocks, a program that calls them all (microbit_caller.js) is added to it.
"use strict"
const fs = require("node:fs")
const path = require("node:path")
const { scratchPath } = require("../harness")
const { THUMBC, attempt } = require("../processes")
const { END, patchTarget, readLockstep, renameNatives } = require("./patches")
const { writeCaller } = require("./microbit_caller")
const { buildFailure, runThumbc } = require("./thumbc")

/** @typedef {import("./survey").Context} Context @typedef {import("./survey").Finding} Finding */
/** @typedef {import("./projects").Project} Project @typedef {Record<string, string>} Files */
/** @typedef {{lines: string[], traffic: string[], panic?: number, isAtLimit: boolean, message: string}} Outcome */

const TARGET = path.dirname(require.resolve("pxt-microbit/package.json"))
const PXT = require.resolve("./microbit_pxt")
const CALLER = "survey_caller.ts"
const LOCKSTEP_MILLISECONDS = 20000
const PLAIN_MILLISECONDS = 8000
const MOST_INSTRUCTIONS = 100000000
const OUT_OF_MEMORY = 21
const MOTION_SENSORS = [0x19, 0x1e] // on the v2's inner bus, whose traffic is not the program's
const EVENTS = ["click A", "click A", "click B", "click B", "click shake", "click logo", "click P0", "click P1", "click tilt-left",
    "click logo-up", "radio number 1", 'radio string "hello"', 'radio value "a" 2', 'serial "OK\\r\\n"', "sound 200", "light 30"]

/** @param {number} seed */
function writeScripts(seed) {
    const below = (/** @type {number} */ limit) => ((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) >>> 12) % limit
    const answers = () => Buffer.from(Array.from({ length: 250 }, () => below(256))).toString("hex")
    const addresses = Array.from({ length: 120 }, (_, i) => i + 1).filter(address => !MOTION_SENSORS.includes(address))
    const parts = addresses.map(address => `0 i2c ${address} ${answers()}\n`).join("")
    let events = ""
    for (let time = 700; time < LOCKSTEP_MILLISECONDS; time += 250 + below(300)) events += `${time} ${EVENTS[below(EVENTS.length)]}\n`
    const [lockstepScript, plainScript] = [scratchPath(".txt"), scratchPath(".txt")]
    fs.writeFileSync(lockstepScript, parts)
    fs.writeFileSync(plainScript, parts + events)
    return { lockstepScript, plainScript }
}

/** What every project of one survey shares. @param {Context} context */
function prepare({ seed }) {
    const source = `namespace lockstepPlan { export const MILLISECONDS = ${LOCKSTEP_MILLISECONDS}, SEED = ${seed} }\n` + readLockstep("microbit")
    const replaced = [...source.matchAll(/^namespace (\w+) {$([^]*?)^}/gm)].flatMap(([, namespace, body]) =>
        [...body.matchAll(/export function (\w+)/g)].map(([, name]) => `${namespace === "Math" ? "Math_" : namespace}::${name}`))
    const change = (/** @type {string} */ text) =>
        renameNatives(text, replaced).replace(/shim=ImageMethods::(showImage|showFrame|scrollImage)\b/g, "helper=$1")
    return { ...writeScripts(seed), ...patchTarget(TARGET, { source, host: "core", before: "basic.ts" }, change) }
}

/** @type {ReturnType<typeof prepare> | undefined} */
let prepared

/** @param {Files} files @param {(manifest: any) => void} change @returns {Files} */
function withManifest(files, change) {
    const manifest = JSON.parse(files["pxt.json"])
    change(manifest)
    return { ...files, "pxt.json": JSON.stringify(manifest, null, 4) }
}

/** @param {Files} files @param {string} name @param {string} text to add at the end of that file @returns {Files} */
function withSource(files, name, text) {
    const listed = withManifest(files, manifest => (manifest.files = [...new Set([...manifest.files, name])]))
    return { ...listed, [name]: (files[name] ?? "") + "\n" + text }
}

/**
 * pxt cannot compile C++ here, so an extension's natives run the bodies that they have for the simulator. And main.ts,
 * which runs last, passes its turn on when it ends.
 * @param {Files} files @returns {Files}
 */
function forLockstep(files) {
    const changed = Object.entries(files).map(([name, text]) =>
        [name, /(?<!\.d)\.ts$/.test(name) ? text.replace(/\bshim=(\w+::\w+|[a-z]\w*)/g, "") : text])
    return withSource(Object.fromEntries(changed), "main.ts", "lockstep.yieldUntil(0)\n")
}

/** Writes a changed project beside its finding. @param {Project} project @param {Files} files @param {string} folder @returns {Project} */
function writeProject(project, files, folder) {
    fs.rmSync(folder, { recursive: true, force: true })
    for (const [name, text] of Object.entries(files)) {
        const file = path.join(folder, name)
        if (!file.startsWith(folder + path.sep)) continue
        fs.mkdirSync(path.dirname(file), { recursive: true })
        // Every package that is not bundled now lies in pxt_modules.
        fs.writeFileSync(file, name.endsWith("pxt.json") ? text.replace(/"file:[^"]*"/g, '"github:copied/here"') : text)
    }
    return { ...project, folder, files }
}

/** @param {string} output @param {string} trace a file */
function readBehaviour(output, trace) {
    const events = fs.readFileSync(trace, "utf8").match(/\bi2c .*/g) ?? []
    return { lines: output.split("\n").slice(0, -1).map(line => line.trimEnd()), traffic: events }
}

/** @param {string} hex pxt's @param {(string | number)[]} words @param {Context} context @param {string} name @returns {Outcome} */
function runPxtImage(hex, words, context, name) {
    const [image, trace] = [context.keep(name + ".hex"), context.keep(name + ".trace")]
    fs.writeFileSync(image, hex)
    const { stdout, stderr } = attempt(THUMBC, ["run", image, ...words, "--trace", trace])
    fs.rmSync(image)
    fs.writeFileSync(context.keep(name + ".log"), `${stderr}\n${stdout}`)
    const code = stderr.match(/0x70000([0-9a-f]{3})/)?.[1], ending = stderr.match(/^thumbc: (.*)/m)?.[1] ?? ""
    const panic = code ? parseInt(code, 16) : undefined
    return { ...readBehaviour(stdout, trace), panic, isAtLimit: ending.startsWith("still running"), message: code ? `panic ${panic}` : ending }
}

/** pxt's runtime prints a fraction with 14 or 15 digits, and its simulator with 17. @param {string} ours @param {string} theirs */
function isSameLine(ours, theirs) {
    const [left, right] = [ours, theirs].map(line => line.split(/(\d+\.\d+(?:e[-+]?\d+)?)/))
    const isClose = (/** @type {number} */ one, /** @type {number} */ other) => Math.abs(one - other) <= 1e-12 * Math.max(1, one)
    return left.length === right.length && left.every((word, i) => (i % 2 ? isClose(Number(word), Number(right[i])) : word === right[i]))
}

/** @param {Outcome} ours @param {Outcome} theirs @returns {Finding} */
function compare(ours, theirs) {
    // A run that was cut off may have been in the middle of a transfer.
    for (const run of [ours, theirs]) if (!run.lines.includes(END)) run.traffic.pop()
    for (const side of /** @type {const} */ (["lines", "traffic"])) {
        const first = ours[side].slice(0, theirs[side].length).findIndex((line, index) => !isSameLine(line, theirs[side][index]))
        if (first >= 0) return { verdict: "differs", detail: `"${ours[side][first].slice(0, 60)}", not "${theirs[side][first].slice(0, 60)}"` }
    }
    const extent = `${Math.min(ours.lines.length, theirs.lines.length)} lines and ${Math.min(ours.traffic.length, theirs.traffic.length)} transfers`
    if (ours.panic === OUT_OF_MEMORY && theirs.panic !== OUT_OF_MEMORY) return { verdict: "needs RAM", detail: `in lockstep, after ${extent}` }
    const isOursBehind = ours.lines.length < theirs.lines.length || ours.traffic.length < theirs.traffic.length
    if (ours.isAtLimit || (theirs.isAtLimit && !isOursBehind)) return { verdict: "alike", detail: `${extent}, then the limit of instructions` }
    if (isOursBehind) return { verdict: ours.panic ? "panics" : "differs", detail: `in lockstep, after ${extent}: ${ours.message}` }
    if (ours.lines.includes(END) && ours.lines.length === theirs.lines.length) return { verdict: "alike", detail: extent }
    // A program that panics as it is written has been judged as far as it goes.
    if (ours.panic && theirs.panic && ours.lines.length === theirs.lines.length) return { verdict: "alike", detail: `${extent}, then ${theirs.message}` }
    return { verdict: "pxt fails", detail: `after ${extent}: ${theirs.message}; thumbc: ${ours.lines.includes(END) ? "goes on" : ours.message}` }
}

/** @param {Project} project @param {Context} context @returns {Promise<Finding>} */
async function examineInLockstep(project, context) {
    const { lockstepScript, folder, patches } = (prepared ??= prepare(context))
    const copy = writeProject(project, forLockstep(project.files), context.keep("lockstep"))
    const { hex, errors } = await context.askPxt(PXT, { files: copy.files, patches, wantsImage: true })
    if (errors) return { verdict: "runs", detail: "pxt has no image: " + errors.split("\n")[0] }

    const words = ["--input", lockstepScript, "--for", 10 * LOCKSTEP_MILLISECONDS, "--max-instructions", MOST_INSTRUCTIONS]
    const trace = context.keep("lockstep.trace")
    const ours = runThumbc(copy, context, "lockstep", [...words, "--makecode", folder, "--trace", trace])
    if (!ours.isBuilt) return buildFailure(ours)
    return compare({ ...ours, ...readBehaviour(ours.output, trace) }, runPxtImage(hex, words, context, "pxt-lockstep"))
}

/** @param {Project} project @param {number} milliseconds @param {Context} context @returns {Promise<Finding>} */
async function examineWithDrivers(project, milliseconds, context) {
    const words = ["--input", (prepared ??= prepare(context)).plainScript, "--for", milliseconds, "--max-instructions", MOST_INSTRUCTIONS]
    const ours = runThumbc(project, context, "plain", [...words, "--makecode", TARGET])
    if (!ours.isBuilt) return buildFailure(ours)
    if (!ours.message || ours.isAtLimit) return { verdict: "runs", detail: "", figures: ours.stats }
    if (ours.panic === OUT_OF_MEMORY) return { verdict: "needs RAM", detail: ours.message }

    const { hex } = await context.askPxt(PXT, { files: project.files, wantsImage: true })
    const theirs = hex && runPxtImage(hex, words, context, "pxt-plain")
    const detail = `${ours.message}; pxt: ${theirs ? theirs.message || "goes on" : "has no image"}`
    return { verdict: theirs && theirs.panic ? "runs" : "panics", detail, figures: ours.stats }
}

/**
 * Leaves out the calls that pxt refuses: its list of declarations gives some types only roughly.
 * @param {Files} files @param {string} source @param {Context} context @returns {Promise<Files>}
 */
async function withCaller(files, source, context) {
    const { patches } = (prepared ??= prepare(context)), whole = withSource(files, CALLER, source)
    const { errors = "" } = await context.askPxt(PXT, { files: forLockstep(whole), patches, wantsImage: true })
    const lines = whole[CALLER].split("\n").filter((_, index) => !errors.includes(`${CALLER}(${index + 1},`))
    return { ...whole, [CALLER]: lines.join("\n") }
}

/** @param {Project} original @param {Context} context @returns {Promise<Finding>} */
async function examine(original, context) {
    let project = original, facts = await context.askPxt(PXT, { files: project.files })
    if (facts.errors && /"testFiles"/.test(project.files["pxt.json"])) {
        // An extension whose tests have gone stale still serves its users.
        const files = withManifest(project.files, manifest => delete manifest.testFiles)
        facts = await context.askPxt(PXT, { files })
        project = writeProject(project, files, context.keep("project"))
    }
    if (facts.errors) return { verdict: "pxt refuses", detail: facts.errors.split("\n")[0] }

    const caller = writeCaller(facts.declarations)
    if (caller) project = writeProject(project, await withCaller(project.files, caller.source, context), context.keep("project"))
    const finding = await examineInLockstep(project, context)
    if (context.isQuick && finding.verdict !== "runs") return finding

    const plain = await examineWithDrivers(project, Math.max(PLAIN_MILLISECONDS, caller?.milliseconds ?? 0), context)
    const isDecided = ["refused", "differs", "panics"].includes(finding.verdict) || plain.verdict === "runs"
    return isDecided ? { ...finding, figures: plain.figures } : plain
}

module.exports = { examine }
