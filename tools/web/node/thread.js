// The thread that compiles. It blocks while the main thread, which can wait for the world, answers each of its questions.
import { readFileSync } from "node:fs"
import { parentPort, receiveMessageOnPort, workerData } from "node:worker_threads"
import { runCompiler } from "../shared/compiler.js"

/** @type {{words: string[], answers: import("node:worker_threads").MessagePort, answered: Int32Array<SharedArrayBuffer>}} */
const { words, answers, answered } = workerData

const code = new WebAssembly.Module(readFileSync(new URL("../shared/thumbc.wasm", import.meta.url)))

const status = await runCompiler(code, words, (name, texts, bytes) => {
    Atomics.store(answered, 0, 0)
    parentPort?.postMessage({ name, texts, bytes })
    while (!Atomics.load(answered, 0)) Atomics.wait(answered, 0, 0)
    const { answer, failure } = receiveMessageOnPort(answers)?.message ?? {}
    if (failure !== undefined) throw new Error(failure)
    return answer
})
parentPort?.postMessage({ status })
