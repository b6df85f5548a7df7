// What the micro:bit's tests in JavaScript share.
const path = require("path")
const { emulate, scratchFile } = require("../emulator/running.js")
const { scratchPath } = require("../harness.js")
const { THUMBC, succeed } = require("../processes")

const PACKAGE = path.dirname(require.resolve("pxt-microbit/package.json"))
const MICROBITS = ["microbit-v1", "microbit-v2"]

function runProgram(source, { options = [], ...settings } = {}) {
    return emulate(scratchFile(".ts", source), { ...settings, options: ["--makecode", PACKAGE, ...options] })
}

// Gives the path of a hex file.
function buildProgram(source, board, options = []) {
    const hex = scratchPath(".hex")
    const words = ["build", scratchFile(".ts", source), "--makecode", PACKAGE, "--board", board, "-o", hex, ...options]
    succeed(THUMBC, words)
    return hex
}

module.exports = { MICROBITS, PACKAGE, buildProgram, runProgram }
