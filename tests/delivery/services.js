// Stands in, on loopback, for the npm registry, MakeCode's service and GitHub's files. It has a thread of its own, so
// that a test can wait for a process that asks it.
//
// The registry has an archive at NAME/-/NAME-VERSION.tgz. MakeCode's client (pxtlib's Cloud and github) asks for
// ID/text, gh/OWNER/NAME/TAG/text and gh/OWNER/NAME/refs.
const fs = require("node:fs")
const http = require("node:http")
const { once } = require("node:events")
const { Worker, isMainThread, parentPort, workerData } = require("node:worker_threads")
const { scratchPath } = require("../harness")

/**
 * @param {Record<string, unknown>} answers by path: text, a value to send as JSON, or {status, body, isCutShort}
 */
async function startServices(answers) {
    const log = scratchPath()
    fs.writeFileSync(log, "")
    const worker = new Worker(__filename, { workerData: { answers, log } })
    const [port] = await once(worker, "message")
    worker.unref()
    const address = `http://127.0.0.1:${port}`
    const variables = { npm_config_registry: `${address}/npm`, THUMBC_MAKECODE_API: `${address}/api`, THUMBC_GITHUB_FILES: `${address}/raw` }
    return {
        address,
        variables,
        /** Of a machine with an empty cache and no settings of its own. */
        environment: (more = {}) => ({ PATH: process.env.PATH, HOME: scratchPath(), ...variables, ...more }),
        /** Those since the last call. */
        takeRequests() {
            const lines = fs.readFileSync(log, "utf8").split("\n").slice(0, -1)
            fs.writeFileSync(log, "")
            return lines
        },
    }
}

/** The path and the answer for a release of an extension. @param {string} release OWNER/NAME/TAG @param {string} source */
function extension(release, source, dependencies = {}) {
    const config = { name: release.split("/")[1], dependencies, files: ["main.ts"] }
    return { [`/api/gh/${release}/text`]: { "pxt.json": JSON.stringify(config), "main.ts": source } }
}

module.exports = { extension, startServices }

if (!isMainThread) {
    const server = http.createServer((request, response) => {
        const path = new URL(request.url, "http://127.0.0.1").pathname
        fs.appendFileSync(workerData.log, `${request.method} ${request.url}\n`)
        const target = /^\/npm\/(pxt-\w+)\/-\/\1-[\d.]+\.tgz$/.exec(path)?.[1]
        const answer = workerData.answers[path] ?? (target ? fs.readFileSync(`${process.env.NODE_PATH}/${target}.tgz`) : { status: 404, body: "" })
        const { status = 200, body = answer, isCutShort } = answer
        const bytes = Buffer.from(typeof body === "string" || Buffer.isBuffer(body) ? body : JSON.stringify(body))
        response.writeHead(status, { "access-control-allow-origin": "*", "content-length": bytes.length + (isCutShort ? 100 : 0) })
        response.write(bytes, () => (isCutShort ? response.destroy() : response.end()))
    })
    server.listen(0, "127.0.0.1", () => parentPort.postMessage(server.address().port))
}
