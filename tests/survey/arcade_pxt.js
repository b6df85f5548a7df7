// Compiles an Arcade project with pxt, for its simulator, but with the packages of the board n3.
"use strict"
const { loadPxt } = require("../bench/pxt/load")

const { pxt } = loadPxt("pxt-arcade")
pxt.setHwVariant("n3")
pxt.log = pxt.warn = pxt.reportError = () => {}
pxt.SimpleHost.prototype.getHexInfoAsync = async () => ({ hex: ["SKIP"] })

/** pxt takes the code out of an asset pack when it downloads it. @param {Record<string, string>} files */
async function stripAssetPacks(files) {
    if (!Object.entries(files).some(([name, text]) => name.endsWith("pxt.json") && text.includes('"assetPack'))) return
    const main = new pxt.MainPackage(new pxt.SimpleHost(files))
    await main.loadAsync()
    for (const pack of main.sortedDeps()) {
        const isMarked = pack.addedBy.some((/** @type {any} */ parent) => parent.config.assetPacks?.[pack.id])
        if (isMarked || pack.isAssetPack()) pack.writeAssetPackFiles()
    }
}

/**
 * @param {{files: Record<string, string>, patches: Record<string, Record<string, string>>}} question
 *     `patches` has the files that replace those of the bundled packages
 * @returns {Promise<{errors?: string, code?: string}>}
 */
async function answer({ files, patches }) {
    for (const [name, changed] of Object.entries(patches)) {
        for (const [file, text] of Object.entries(changed)) files[`pxt_modules/${name}/${file}`] = text
    }
    try {
        await stripAssetPacks(files)
        const result = await pxt.simpleCompileAsync(files, { native: false })
        return result.success ? { code: result.outfiles["binary.js"] } : { errors: result.errors }
    } catch (error) {
        return { errors: String(error) }
    }
}

module.exports = { answer }
