// Runs a command on a thread of its own, since only a thread can be given the deep stack that the compiler needs.
import { getSystemErrorMap } from "node:util"
import { MessageChannel, Worker } from "node:worker_threads"
import { withForwardSlashes } from "./system.js"

const STACK_MEGABYTES = 256

/** Node's own message repeats the path, and fetch() hides its reason. @param {NodeJS.ErrnoException} error @returns {string} */
function reason({ errno, message, cause }) {
    return cause instanceof Error ? reason(cause) : (getSystemErrorMap().get(errno ?? 0)?.[1] ?? message)
}

/** @param {string[]} words @param {import("../shared/compiler.js").Host} host @returns {Promise<number>} the exit status */
export function launch(words, host) {
    const { port1, port2 } = new MessageChannel(), answered = new Int32Array(new SharedArrayBuffer(4))
    const thread = new Worker(new URL("thread.js", import.meta.url), {
        workerData: { words: words.map(withForwardSlashes), answers: port2, answered },
        transferList: [port2],
        execArgv: [],
        resourceLimits: { stackSizeMb: STACK_MEGABYTES },
    })
    return new Promise((resolve, reject) => {
        thread.on("error", reject)
        thread.on("message", async ({ status, name, texts, bytes }) => {
            if (!name) return resolve(status)
            try {
                port1.postMessage({ answer: await Reflect.get(host, name)(...texts, bytes) })
            } catch (error) {
                port1.postMessage({ failure: reason(/** @type {Error} */ (error)) })
            }
            Atomics.store(answered, 0, 1)
            Atomics.notify(answered, 0)
        })
    })
}
