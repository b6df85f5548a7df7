// Runs thumbc's commands for the page, on files in memory.
//
// The compiler cannot wait for the network here. So a download that is not at hand fails, and once the command has ended,
// that is fetched and the command runs again. What it asked for after the failure may have been a fallback, and is ignored.
import { runCompiler } from "../shared/compiler.js"
import { readDiagnostics } from "../shared/diagnostics.js"
import { addToCache, loadCache } from "./cache.js"
import { memoryHost } from "./files.js"

/** @typedef {import("./files.js").Files} Files */
/** @typedef {{notice?: string, share?: number}} Progress */
/** @typedef {{status: number, output: string, diagnostics: import("../shared/types.js").Diagnostic[], files: Files}} Outcome */
/** @typedef {Map<string, {status: number, body: Uint8Array} | Error>} Downloads */

const CACHE_FOLDER = ".cache"

const ready = Promise.all([
    fetch(new URL("../shared/thumbc.wasm", import.meta.url)).then(response => response.arrayBuffer()).then(WebAssembly.compile),
    // The site's owner may name other services here, by thumbc's environment variables.
    fetch(new URL("../services.json", import.meta.url)).then(response => response.json()),
    // A browser may refuse storage. Packages are then kept only while the page is open.
    loadCache().catch(() => /** @type {Files} */ (new Map())),
])

/** @param {string} address @param {string} notice @param {(progress: Progress) => void} report */
async function download(address, notice, report) {
    report({ notice })
    const response = await fetch(address, { credentials: "omit", referrerPolicy: "no-referrer" })
    const total = Number(response.headers.get("content-length")), parts = []
    let received = 0
    for (const reader = response.body?.getReader(); reader;) {
        const { value } = await reader.read()
        if (!value) break
        parts.push(value)
        report({ notice, share: total ? (received += value.length) / total : undefined })
    }
    return { status: response.status, body: new Uint8Array(await new Blob(parts).arrayBuffer()) }
}

/** @param {string[]} words @param {Files} given @param {Downloads} downloads */
async function runOnce(words, given, downloads) {
    const [code, variables, cache] = await ready
    const files = new Map([...cache, ...given]), printed = { 1: "", 2: "" }, decoders = { 1: new TextDecoder(), 2: new TextDecoder() }
    /** @type {{address: string, notice: string}[]} with what the compiler said of each */
    const wanted = []
    /** @type {Uint8Array[]} */
    let body = []
    /** @type {Partial<import("../shared/compiler.js").Host>} */
    const host = {
        ...memoryHost(files),
        print(stream, bytes) {
            if (stream === "1" || stream === "2") printed[stream] += decoders[stream].decode(bytes, { stream: true })
        },
        variable: name => variables[name],
        cacheFolder: () => `/${CACHE_FOLDER}`,
        beginDownload(address) {
            const answer = downloads.get(address)
            // The last line says what is being fetched, which is progress and no message to keep.
            const notice = printed[2].match(/.*\n$/)?.[0] ?? ""
            printed[2] = printed[2].slice(0, printed[2].length - notice.length)
            if (!answer) wanted.push({ address, notice: readDiagnostics(notice)[0]?.message ?? "" })
            if (!answer || answer instanceof Error) throw new Error("this browser could not reach it")
            body = [answer.body]
            return [answer.status]
        },
        readDownload: () => body.pop(),
    }
    const status = await runCompiler(code, words, (name, texts, bytes) => Reflect.apply(host[name] ?? (() => {}), host, [...texts, bytes]))

    const written = [...files].filter(([path, bytes]) => bytes !== (given.get(path) ?? cache.get(path)))
    const fetched = new Map(written.filter(([path]) => path.startsWith(`${CACHE_FOLDER}/`)))
    for (const [path, bytes] of fetched) cache.set(path, bytes)
    if (fetched.size) await addToCache(fetched).catch(() => {})
    const outputs = new Map(written.filter(([path]) => !fetched.has(path)))
    return { wanted, outcome: { status, output: printed[1], diagnostics: readDiagnostics(printed[2]), files: outputs } }
}

/** @param {string[]} words @param {Files} files @param {(progress: Progress) => void} report @returns {Promise<Outcome>} */
async function run(words, files, report) {
    /** @type {Downloads} */
    const downloads = new Map()
    for (;;) {
        const { wanted: [first], outcome } = await runOnce(words, files, downloads)
        if (!first) return outcome
        downloads.set(first.address, await download(first.address, first.notice, report).catch(error => error))
        report({})
    }
}

// One command at a time, so that two never fetch the same package.
let queue = Promise.resolve()

addEventListener("message", ({ data: { words, files }, ports: [port] }) => {
    queue = queue
        .then(() => run(words, files, progress => port.postMessage({ progress })))
        .then(outcome => port.postMessage({ outcome }), error => port.postMessage({ failure: error.message }))
})
