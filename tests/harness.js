// What tests written in JavaScript share: scratch files, and the report that tests/run.sh reads.
const fs = require("fs")
const os = require("os")
const path = require("path")

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "thumbc-test-"))
process.on("exit", () => fs.rmSync(scratch, { recursive: true }))
let fileCount = 0

// A new name in a folder that goes when the test ends.
function scratchPath(ending = "") {
    return path.join(scratch, ++fileCount + ending)
}

/** An asynchronous body gives a promise to wait for. @param {string} name @param {() => unknown} body */
function test(name, body) {
    const pass = () => console.log("ok " + name)
    const fail = (/** @type {unknown} */ error) => {
        console.log(`FAIL ${name}: ${/** @type {Error} */ (error).message}`)
        process.exitCode = 1
    }
    try {
        const result = body()
        return result instanceof Promise ? result.then(pass, fail) : pass()
    } catch (error) {
        return fail(error)
    }
}

module.exports = { scratchPath, test }
