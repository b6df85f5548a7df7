// Finds the MakeCode projects under a folder, and reads them as pxt wants them.
"use strict"
const fs = require("node:fs")
const path = require("node:path")

/**
 * @typedef {object} Project
 * @property {string} name its path from the surveyed folder
 * @property {string} folder
 * @property {"arcade" | "microbit"} target
 * @property {Record<string, string>} files by pxt's names: `main.ts`, `pxt_modules/NAME/main.ts`
 */

/** Without a BOM, which pxt does not expect. @param {string} file */
const readText = file => new TextDecoder().decode(fs.readFileSync(file))

/** A manifest that is not JSON is for the compilers to refuse. @param {string} folder @returns {any} */
function readManifest(folder) {
    try {
        return JSON.parse(readText(path.join(folder, "pxt.json")))
    } catch {
        return {}
    }
}

/** @param {any} manifest @returns {Project["target"]} */
function targetOf(manifest) {
    const named = manifest.targetVersions?.targetId ?? manifest.supportedTargets?.[0]
    if (named === "arcade" || named === "microbit") return named
    return manifest.dependencies?.device || manifest.dependencies?.game ? "arcade" : "microbit"
}

/**
 * Adds a package's files, and those of the packages on disk that it depends on.
 * @param {Record<string, string>} files @param {string} root @param {string} folder @param {string} prefix
 */
function addPackage(files, root, folder, prefix) {
    if (files[prefix + "pxt.json"] || !fs.existsSync(path.join(folder, "pxt.json"))) return
    const manifest = readManifest(folder)
    for (const name of ["pxt.json", ...(manifest.files ?? []), ...(manifest.testFiles ?? [])].filter(Boolean)) {
        const file = path.join(folder, name)
        if (fs.statSync(file, { throwIfNoEntry: false })?.isFile()) files[prefix + name] = readText(file)
    }
    for (const [name, version] of Object.entries({ ...manifest.dependencies, ...manifest.testDependencies })) {
        const isFolder = String(version).startsWith("file:")
        const place = isFolder ? path.resolve(folder, version.slice("file:".length)) : path.join(root, "pxt_modules", name)
        addPackage(files, root, place, `pxt_modules/${name}/`)
    }
}

/** @param {string} top @param {string} folder @returns {Project} */
function readProject(top, folder) {
    /** @type {Record<string, string>} */
    const files = {}
    addPackage(files, folder, folder, "")
    return { name: path.relative(top, folder) || path.basename(folder), folder, target: targetOf(readManifest(folder)), files }
}

/** The folders with a pxt.json, in order of name. One project holds no other. @param {string} folder @returns {string[]} */
function findProjects(folder) {
    if (fs.existsSync(path.join(folder, "pxt.json"))) return [folder]
    return fs.readdirSync(folder).sort()
        .filter(name => !/^(\..*|node_modules|pxt_modules)$/.test(name))
        .map(name => path.join(folder, name))
        .filter(inner => fs.statSync(inner, { throwIfNoEntry: false })?.isDirectory())
        .flatMap(findProjects)
}

module.exports = { findProjects, readProject }
