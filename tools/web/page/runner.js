// The page's end of the worker, which runs one command at a time.

/** @typedef {import("./worker.js").Outcome} Outcome */
/** @typedef {import("./worker.js").Progress} Progress */

const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" })

/** @type {Promise<never>} */
const breakdown = new Promise((_, reject) =>
    worker.addEventListener("error", event => reject(new Error(event.message || "this browser cannot start the compiler"))))

/**
 * @param {string[]} words @param {import("./files.js").Files} files those that the command finds
 * @param {(progress: Progress) => void} onProgress @returns {Promise<Outcome>}
 */
export function runCommand(words, files, onProgress) {
    const { port1, port2 } = new MessageChannel()
    worker.postMessage({ words, files }, [port2])
    return Promise.race([breakdown, new Promise((resolve, reject) => {
        port1.onmessage = ({ data: { progress, outcome, failure } }) => {
            if (progress) return onProgress(progress)
            port1.close()
            return outcome ? resolve(outcome) : reject(new Error(failure))
        }
    })])
}
