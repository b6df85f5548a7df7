// Asks pxt, and remembers its answers. Each script that drives pxt has a thread of its own, since pxt keeps its target
// in globals, and the thread lasts, since pxt takes seconds to load and to warm up.
"use strict"
const { createHash } = require("node:crypto")
const { once } = require("node:events")
const fs = require("node:fs")
const path = require("node:path")
const { Worker, isMainThread, parentPort, workerData } = require("node:worker_threads")

/** @type {Map<string, Worker>} */
const workers = new Map()

/** @param {string} script @param {unknown} question */
async function askWorker(script, question) {
    const worker = workers.get(script) ?? new Worker(__filename, { workerData: script, resourceLimits: { stackSizeMb: 16 } })
    workers.set(script, worker)
    worker.postMessage(question)
    try {
        return (await once(worker, "message"))[0]
    } catch (error) {
        workers.delete(script) // it has died
        throw error
    }
}

/**
 * The result of the script's `answer(question)`. Both must be JSON. An answer is kept for as long as the question and
 * the script's text stay the same.
 * @param {string} cache a folder @param {string} script a module's path @param {unknown} question
 * @returns {Promise<any>}
 */
async function askPxt(cache, script, question) {
    const key = createHash("sha256").update(fs.readFileSync(script)).update(JSON.stringify(question)).digest("hex")
    const file = path.join(cache, key + ".json")
    if (fs.existsSync(file)) return JSON.parse(fs.readFileSync(file, "utf8"))
    const answer = await askWorker(script, question)
    // Renamed into place, so that surveys can share a cache.
    fs.mkdirSync(cache, { recursive: true })
    fs.writeFileSync(`${file}.${process.pid}`, JSON.stringify(answer))
    fs.renameSync(`${file}.${process.pid}`, file)
    return answer
}

const dismissPxt = () => Promise.all([...workers.values()].map(worker => worker.terminate()))

module.exports = { askPxt, dismissPxt }

if (!isMainThread) {
    const { answer } = require(workerData)
    parentPort?.on("message", async question => parentPort?.postMessage(await answer(question)))
}
