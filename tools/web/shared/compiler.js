// Runs one command of thumbc's WebAssembly build, in a fresh instance.
import start from "./thumbc.js"

/**
 * All that the compiler asks of the world. tools/host/wasm makes the calls, and the headers of tools/host say what they
 * mean. A function fails by throwing, and its message is then shown as the reason.
 *
 * @typedef {object} Host
 * @property {(stream: string, bytes: Uint8Array) => Later<void>} print stream "1" or "2"
 * @property {(stream: string) => boolean} isTerminal
 * @property {(name: string) => string | undefined} variable
 * @property {(path: string) => boolean} isFile
 * @property {(path: string) => boolean} isFolder
 * @property {(path: string) => string} realPath
 * @property {(path: string) => number} changeStamp
 * @property {(path: string, mostBytes: string) => Later<Uint8Array>} read "" is standard input
 * @property {(path: string, mode: string, bytes: Uint8Array) => Later<void>} write "replacing", "new" or "device"
 * @property {(path: string) => void} makeFolder
 * @property {(path: string) => void} removeTree
 * @property {() => string | undefined} homeFolder
 * @property {() => string} cacheFolder
 * @property {() => string[]} driveFolders
 * @property {(milliseconds: string) => Later<void>} wait
 * @property {(address: string, proxy: string, unproxied: string, certificates: string) => Later<number[]>} beginDownload
 *     gives the HTTP status, and the size if it is known
 * @property {() => Later<Uint8Array | undefined>} readDownload gives the next part of the body, or nothing at its end
 * @property {() => string[]} serialPorts
 * @property {(name: string) => void} openSerial
 * @property {() => Later<Uint8Array | undefined>} readSerial
 */

/** @template T @typedef {T | Promise<T>} Later */
/** @typedef {Uint8Array | string | number | (string | number)[] | boolean | undefined | void} Answer */

// As the native program ends after abort().
const STATUS_ABORTED = 134

const encoder = new TextEncoder()

/** C gets bytes: a list has a line for each item, and false is empty. @param {Answer} answer */
const encode = answer => (answer instanceof Uint8Array ? answer : encoder.encode([answer || []].flat().join("\n")))

/**
 * @param {WebAssembly.Module} code @param {string[]} words
 * @param {(name: keyof Host, texts: string[], bytes: Uint8Array) => Answer} ask calls the host, and waits for its answer
 * @returns {Promise<number>} the exit status
 */
export async function runCompiler(code, words, ask) {
    /** @param {string} message */
    function complain(message) {
        const line = words.includes("--json") ? JSON.stringify({ severity: "error", message }) : `thumbc: error: ${message}`
        ask("print", ["2"], encoder.encode(line + "\n"))
    }
    let status = STATUS_ABORTED
    const compiler = await start({
        instantiateWasm(imports, receive) {
            WebAssembly.instantiate(code, imports).then(receive)
            return {}
        },
        askHost: (name, texts, bytes) => encode(ask(/** @type {keyof Host} */ (name), texts, bytes)),
        quit(given, error) {
            if (error.name === "ExitStatus") status = given
            throw error
        },
        printErr() {},
    })
    try {
        compiler.callMain(words)
    } catch (error) {
        const { name, message } = /** @type {Error} */ (error)
        // These are what the engines throw when their own stack is full.
        if (name === "RangeError" || name === "InternalError") complain("the program is nested too deeply to compile here; the native thumbc has a deeper stack")
        else complain(`the compiler stopped, which is a bug in thumbc: ${message}`)
    }
    return status
}
