// Runs thumbc on a surveyed project, and reads how the run ended.
"use strict"
const fs = require("node:fs")
const { THUMBC, attempt } = require("../processes")

/**
 * @typedef {object} Run
 * @property {boolean} isBuilt
 * @property {boolean} isAtLimit whether it used up its instructions
 * @property {string} output the program's console
 * @property {string} message the first error, or why the run stopped; empty if all went well
 * @property {number} [panic] its code
 * @property {Record<string, number>} [stats] what `--stats` wrote
 */

const PANICKED = 3, HIT_A_LIMIT = 4

/**
 * Runs `thumbc run` with the survey's options, and keeps what it wrote as NAME.log.
 * @param {import("./projects").Project} project @param {import("./survey").Context} context
 * @param {string} name @param {(string | number)[]} words @returns {Run}
 */
function runThumbc(project, context, name, words) {
    const stats = context.keep(name + ".json")
    fs.rmSync(stats, { force: true })
    const command = ["run", project.folder, ...words, "--stats", stats, ...context.options]
    const { status, signal, stdout, stderr } = attempt(THUMBC, command)
    fs.writeFileSync(context.keep(name + ".log"), `thumbc ${command.join(" ")}\n${stderr}\n${stdout}`)
    const panic = stderr.match(/^panic (\d+).*/m)
    const error = stderr.match(/^.*\berror: .*/m)?.[0] ?? stderr.trim().split("\n").at(-1)
    return {
        isBuilt: status === 0 || status === PANICKED || status === HIT_A_LIMIT,
        isAtLimit: status === HIT_A_LIMIT,
        output: stdout,
        message: status === 0 ? "" : panic?.[0] ?? `${signal ?? ""} ${error}`.trim(),
        panic: panic ? Number(panic[1]) : undefined,
        stats: fs.existsSync(stats) ? JSON.parse(fs.readFileSync(stats, "utf8")) : undefined,
    }
}

/** The finding for a project that pxt compiles and thumbc does not. @param {Run} run @returns {import("./survey").Finding} */
function buildFailure({ message }) {
    if (/bytes too large for/.test(message)) return { verdict: "needs flash", detail: message }
    return { verdict: /\bnative\b/.test(message) ? "needs a native" : "refused", detail: message }
}

module.exports = { buildFailure, runThumbc }
