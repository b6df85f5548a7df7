// The host's files.
import { randomUUID } from "node:crypto"
import * as fs from "node:fs"
import * as path from "node:path"
import { withForwardSlashes } from "./system.js"

/** Whatever is wrong with a path, nothing is there. @param {string} file */
const statusOf = file => (fs.existsSync(file) ? fs.statSync(file) : undefined)

/** An endless stream must not fill the memory. @param {AsyncIterable<Uint8Array>} stream @param {number} mostBytes */
async function readStream(stream, mostBytes) {
    const parts = []
    let size = 0
    for await (const part of stream) {
        parts.push(part)
        if ((size += part.length) > mostBytes) break
    }
    return Buffer.concat(parts)
}

/** @param {string} file @param {Uint8Array} bytes */
function writeToDevice(file, bytes) {
    const descriptor = fs.openSync(file, "w")
    try {
        fs.writeFileSync(descriptor, bytes)
        fs.fsyncSync(descriptor)
    } finally {
        fs.closeSync(descriptor)
    }
}

/** A rename would replace a device, a pipe or a link instead of writing to it. @param {string} file @param {Uint8Array} bytes */
function replace(file, bytes) {
    const target = statusOf(file)?.isFile() ? fs.realpathSync(file) : file
    if (fs.lstatSync(target, { throwIfNoEntry: false })?.isFile() === false) return fs.writeFileSync(file, bytes)
    const temporary = path.join(path.dirname(target), `.thumbc-${randomUUID()}`)
    try {
        fs.writeFileSync(temporary, bytes, { flag: "wx" })
        fs.renameSync(temporary, target)
    } finally {
        fs.rmSync(temporary, { force: true })
    }
}

/** @param {string} folder where relative paths start */
export function diskHost(folder) {
    const at = (/** @type {string} */ file) => path.resolve(folder, file)
    return {
        isFile: (/** @type {string} */ file) => statusOf(at(file))?.isDirectory() === false,
        isFolder: (/** @type {string} */ file) => statusOf(at(file))?.isDirectory() === true,
        realPath: (/** @type {string} */ file) => withForwardSlashes(fs.realpathSync(at(file))),
        changeStamp(/** @type {string} */ file) {
            const status = statusOf(at(file))
            return status ? Math.round(status.ctimeMs * 1000) + status.size : 0
        },
        /** @param {string} file @param {string} mostBytes */
        read(file, mostBytes) {
            const status = file ? fs.statSync(at(file)) : undefined
            if (status?.isFile() && status.size <= Number(mostBytes)) return fs.readFileSync(at(file))
            return readStream(file ? fs.createReadStream(at(file)) : process.stdin, Number(mostBytes))
        },
        /** @param {string} file @param {string} mode @param {Uint8Array} bytes */
        write(file, mode, bytes) {
            if (mode === "new") fs.writeFileSync(at(file), bytes, { flag: "wx" })
            else (mode === "device" ? writeToDevice : replace)(at(file), bytes)
        },
        makeFolder: (/** @type {string} */ file) => void (fs.existsSync(at(file)) || fs.mkdirSync(at(file), { recursive: true })),
        removeTree: (/** @type {string} */ file) => fs.rmSync(at(file), { recursive: true, force: true }),
    }
}
