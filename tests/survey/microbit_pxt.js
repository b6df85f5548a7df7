// Asks pxt about a micro:bit project: what it exports, and what its image for a v2 is.
"use strict"
const { loadPxt, readPackageFile } = require("../bench/pxt/load")

/**
 * @typedef {object} Declaration of something that the project exports
 * @property {string} kind pxt's: Function, Method, Property, Variable, EnumMember and so on
 * @property {string} name qualified
 * @property {string} owner its namespace, class or enum
 * @property {string} type or its result's
 * @property {boolean} hasBlock
 * @property {boolean} isStatic
 * @property {boolean} isOwn whether it is the project's, and not a dependency's
 * @property {{type: string, isHandler: boolean, usual?: string, least?: string, most?: string}[]} parameters
 */

const KINDS = ["None", "Method", "Property", "Function", "Variable", "Module", "Enum", "EnumMember", "Class", "Interface"]
const BLANK = { "pxt.json": JSON.stringify({ name: "blank", dependencies: { core: "*", radio: "*", microphone: "*" }, files: [] }) }

// Takes the place of the runtime's panic: a load from 0x70000000 plus the code, which stops the emulator and is named.
const PANIC_CODE = Buffer.from("0721" + "0907" + "085c", "hex") // movs r1, #7; lsls r1, #28; ldrb r0, [r1, r0]

const { pxt, hexfile } = loadPxt("pxt-microbit")
const { pxtc } = /** @type {any} */ (globalThis).ts
pxt.setAppTargetVariant("mbcodal")
pxt.log = pxt.warn = pxt.reportError = () => {}
pxt.SimpleHost.prototype.getHexInfoAsync = async (/** @type {{sha: string}} */ { sha }) =>
    ({ hex: readPackageFile(`pxt-microbit/built/hexcache/${sha}.hex`).split(/\r?\n/) })
const originals = structuredClone(pxt.appTarget.bundledpkgs)

/** Only a new project's runtime is prebuilt, so every project is compiled against that one, whatever C++ it has. */
async function fixRuntime() {
    const { extinfo } = await pxt.simpleGetCompileOptionsAsync({ ...BLANK }, { native: true })
    pxt.cpp.getExtensionInfo = () => ({ ...extinfo, hexinfo: undefined })
}
const runtimeIsFixed = fixRuntime()

/** @param {string} hex @returns {string} with PANIC_CODE where `pxtrt::panic` jumps to, as all of the runtime's panics do */
function stopAtPanic(hex) {
    const records = hex.trim().split(/\s+/).map(line => hexfile.parseHexRecord(line))
    let base = 0
    const starts = records.map(({ type, addr, data }) => {
        if (type === 4) base = (data[0] << 24) | (data[1] << 16)
        return type === 0 ? base + addr : NaN
    })
    const locate = (/** @type {number} */ address) => {
        const index = starts.findIndex((start, i) => start <= address && address < start + records[i].len)
        return { data: records[index].data, offset: address - starts[index] }
    }
    const jump = hexfile.lookupFunctionAddr("pxtrt::panic") - 1
    const bytes = Buffer.from([0, 1, 2, 3].map(i => locate(jump + i)).map(({ data, offset }) => data[offset]))
    // The offset of a `b.w` that reaches less than 4 MB.
    const distance = ((bytes.readUInt16LE(0) << 21) >> 9) | ((bytes.readUInt16LE(2) & 0x7ff) << 1)
    PANIC_CODE.forEach((byte, i) => {
        const { data, offset } = locate(jump + 4 + distance + i)
        data[offset] = byte
    })
    return records.map(({ len, addr, type, data }) => hexfile.hexBytes([len, addr >> 8, addr & 0xff, type, ...data]) + "\n").join("")
}

/** @param {any} symbol pxt's @returns {Declaration} */
const describe = symbol => ({
    kind: KINDS[symbol.kind],
    name: symbol.qName,
    owner: symbol.namespace,
    type: symbol.retType,
    hasBlock: Boolean(symbol.attributes.block),
    isStatic: Boolean(symbol.isStatic),
    isOwn: !symbol.pkg,
    parameters: (symbol.parameters ?? []).map((/** @type {any} */ { type, handlerParameters, options, default: usual }) =>
        ({ type, isHandler: Boolean(handlerParameters), usual, least: options.min?.value, most: options.max?.value })),
})

/**
 * @param {{files: Record<string, string>, patches?: Record<string, Record<string, string>>, wantsImage?: boolean}} question
 *     `patches` has the files that replace those of the bundled packages
 * @returns {Promise<{errors?: string, hex?: string, declarations?: Declaration[]}>}
 */
async function answer({ files, patches = {}, wantsImage = false }) {
    await runtimeIsFixed
    for (const [name, original] of Object.entries(originals)) pxt.appTarget.bundledpkgs[name] = { ...original, ...patches[name] }
    try {
        const options = await pxt.simpleGetCompileOptionsAsync(files, { native: wantsImage })
        const result = pxtc.compile({ ...options, ast: !wantsImage })
        if (!result.success) return { errors: result.diagnostics.map(pxtc.getDiagnosticString).join("") || "no reason given" }
        if (wantsImage) return { hex: stopAtPanic(result.outfiles["binary.hex"]) }
        const symbols = Object.values(pxtc.getApiInfo(result.ast, options.jres).byQName)
        return { declarations: symbols.filter(symbol => (!symbol.pkg && !symbol.attributes.imageLiteral) || KINDS[symbol.kind] === "EnumMember").map(describe) }
    } catch (error) {
        return { errors: String(error) }
    }
}

module.exports = { answer }
