// Compiles an Arcade project with pxt, for its simulator, but with the packages of the board n3.
"use strict"
const { loadPxt } = require("../bench/pxt/load")

const { pxt } = loadPxt("pxt-arcade")
pxt.setHwVariant("n3")
pxt.log = pxt.warn = pxt.reportError = () => {}
pxt.SimpleHost.prototype.getHexInfoAsync = async () => ({ hex: ["SKIP"] })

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
        const result = await pxt.simpleCompileAsync(files, { native: false })
        return result.success ? { code: result.outfiles["binary.js"] } : { errors: result.errors }
    } catch (error) {
        return { errors: String(error) }
    }
}

module.exports = { answer }
