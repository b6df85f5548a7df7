// Saves projects as MakeCode's editor does, with pxt's own compression, encoders and compiler, and opens them with its reader.
const { PNG } = require("pngjs")
const { loadPxt, readPackageFile } = require("../bench/pxt/load")

const { pxt } = loadPxt("pxt-microbit")
pxt.log = pxt.debug = () => {}

/** @param {Record<string, string>} files @param {string} target */
async function saveMkcd(files, target) {
    const meta = { cloudId: "pxt/" + target, editor: "tsprj", name: "saved", targetVersions: { target: "2.0.0", targetId: target } }
    return Buffer.from(await pxt.lzmaCompressAsync(JSON.stringify({ meta, source: JSON.stringify(files, null, 2) }, null, 2)))
}

/** As much of a canvas as pxt's encoder uses. @param {number} width @param {number} height */
function newCanvas(width, height) {
    const canvas = {
        width,
        height,
        data: Buffer.alloc(0),
        getContext: () => ({
            drawImage() {},
            getImageData: () => ({ data: (canvas.data = Buffer.alloc(4 * canvas.width * canvas.height, 0x9c)) }),
            putImageData() {},
        }),
    }
    return canvas
}

/** A picture that is too small for the project gets more rows. @param {Record<string, string>} files @param {string} target */
async function savePng(files, target, size = 64) {
    Object.assign(globalThis, { document: { createElement: () => newCanvas(0, 0) } })
    const { width, height, data } = pxt.Util.encodeBlobAsync(newCanvas(size, size), await saveMkcd(files, target))
    Reflect.deleteProperty(globalThis, "document")
    return PNG.sync.write(Object.assign(new PNG({ width, height }), { data }))
}

/** A micro:bit's Universal Hex. @param {Record<string, string>} files */
async function saveHex(files) {
    pxt.SimpleHost.prototype.getHexInfoAsync = async (/** @type {{sha: string}} */ { sha }) =>
        ({ hex: readPackageFile(`pxt-microbit/built/hexcache/${sha}.hex`).split(/\r?\n/) })
    const result = await pxt.simpleCompileAsync({ ...files }, { native: true })
    if (!result.success) throw new Error(result.errors)
    return result.outfiles["binary.hex"]
}

/** The files that the editor finds in a .hex or a .uf2 that is dropped on it. @param {Buffer} bytes */
const openInEditor = async bytes => JSON.parse((await pxt.cpp.unpackSourceFromHexAsync(new Uint8Array(bytes))).source)

module.exports = { openInEditor, saveHex, saveMkcd, savePng }
