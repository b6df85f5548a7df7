// The API, which shared/types.d.ts describes. Each function runs one of thumbc's commands.
import * as path from "node:path"
import { readDiagnostics } from "../shared/diagnostics.js"
import { nodeHost } from "./host.js"
import { launch } from "./launch.js"
import { withForwardSlashes } from "./system.js"

/**
 * @param {string[]} words @param {import("../shared/types.js").Surroundings} surroundings
 * @param {string[]} [kept] files that the command writes to memory, and not to the disk
 */
async function run(words, { folder = process.cwd(), files = {}, environment = process.env }, kept = []) {
    const disk = nodeHost(folder, environment), at = (/** @type {string} */ file) => path.resolve(folder, file)
    const given = new Map(Object.entries(files).map(([file, contents]) => [at(file), Buffer.from(contents)]))
    const holdsGiven = (/** @type {string} */ file) => [...given.keys()].some(each => each.startsWith(path.join(at(file), path.sep)))
    /** @type {Record<string, Uint8Array>} */
    const written = {}
    /** @type {Record<string, Uint8Array[]>} */
    const printed = { 1: [], 2: [] }
    const status = await launch(words, {
        ...disk,
        isTerminal: () => false,
        print: (stream, bytes) => void printed[stream].push(bytes),
        isFile: file => given.has(at(file)) || disk.isFile(file),
        isFolder: file => holdsGiven(file) || disk.isFolder(file),
        realPath: file => (given.has(at(file)) || holdsGiven(file) ? withForwardSlashes(at(file)) : disk.realPath(file)),
        read: (file, mostBytes) => (file ? (given.get(at(file)) ?? disk.read(file, mostBytes)) : new Uint8Array()),
        write: (file, mode, bytes) => (kept.includes(file) ? void (written[file] = bytes) : disk.write(file, mode, bytes)),
    })
    return { status, stdout: Buffer.concat(printed[1]).toString(), stderr: Buffer.concat(printed[2]).toString(), written }
}

/** @type {typeof import("../shared/types.js").command} */
export async function command(words, surroundings = {}) {
    const { status, stdout, stderr } = await run(words, surroundings)
    return { status, stdout, stderr }
}

/** @type {typeof import("../shared/types.js").compile} */
export async function compile(input, { board, format = "hex", makecode, offline, flags = [], ...surroundings } = {}) {
    const image = `.thumbc-image.${format}`, sizes = ".thumbc-sizes.json"
    const words = ["build", "--json", "-o", image, "--stats", sizes, ...flags]
    if (board) words.push("--board", board)
    if (makecode) words.push("--makecode", makecode)
    if (offline) words.push("--offline")
    const { status, stderr, written } = await run(words.concat("--", input), surroundings, [image, sizes])
    const diagnostics = readDiagnostics(stderr)
    return status ? { diagnostics } : { image: written[image], sizes: JSON.parse(Buffer.from(written[sizes]).toString()), diagnostics }
}

/** @type {typeof import("../shared/types.js").boards} */
export async function boards() {
    return JSON.parse((await command(["help", "boards", "--json"])).stdout)
}
