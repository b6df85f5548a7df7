// Puts lockstep.ts into a copy of a MakeCode target.
"use strict"
const fs = require("node:fs")
const path = require("node:path")
const { scratchPath } = require("../harness")

/** The last line of a run in lockstep that went all the way. */
const END = "lockstep ends"

/** The scheduler, then the target's own part. @param {"arcade" | "microbit"} target */
const readLockstep = target => ["lockstep.ts", target + "_lockstep.ts"].map(name => fs.readFileSync(path.join(__dirname, name), "utf8")).join("")

/** Gives these natives' declarations other names, which frees theirs. @param {string} text @param {string[]} shims */
const renameNatives = (text, shims) => text.replace(new RegExp(`(shim=(?:${shims.join("|")})\\b[^]*?function )`, "g"), "$1replaced_")

/**
 * Writes a copy of a target, for thumbc, and gives the files that differ in it, for pxt.
 * @param {string} original the npm package's folder
 * @param {{source: string, host: string, before: string}} addition the text of lockstep.ts, its package and the file after it
 * @param {(text: string) => string} change for each of the target's own sources
 */
function patchTarget(original, { source, host, before }, change) {
    const target = JSON.parse(fs.readFileSync(path.join(original, "built/target.json"), "utf8"))
    const manifest = JSON.parse(target.bundledpkgs[host]["pxt.json"])
    manifest.files.splice(manifest.files.indexOf(before), 0, "lockstep.ts")
    /** @type {Record<string, Record<string, string>>} */
    const patches = { [host]: { "pxt.json": JSON.stringify(manifest), "lockstep.ts": source } }
    for (const [name, files] of Object.entries(target.bundledpkgs)) {
        for (const [file, text] of Object.entries(files)) {
            const changed = file.endsWith(".ts") ? change(text) : text
            if (changed !== text) (patches[name] ??= {})[file] = changed
        }
        Object.assign(files, patches[name])
    }
    const folder = scratchPath()
    fs.mkdirSync(path.join(folder, "built"), { recursive: true })
    fs.writeFileSync(path.join(folder, "built/target.json"), JSON.stringify(target))
    for (const file of ["package.json", "targetconfig.json", "built/sim.js"]) fs.symlinkSync(path.join(original, file), path.join(folder, file))
    return { folder, patches }
}

module.exports = { END, patchTarget, readLockstep, renameNatives }
