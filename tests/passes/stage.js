// Reads the IR that `thumbc ir` prints for a source.
const assert = require("assert")
const fs = require("fs")
const { scratchPath } = require("../harness")
const { THUMBC, succeed } = require("../processes")

// The program after the last run of the stage.
function irAfter(stage, source, ...options) {
    const file = scratchPath(".ts")
    fs.writeFileSync(file, source)
    const words = ["ir", file, "--verify", "--after", stage, ...options]
    const stdout = succeed(THUMBC, words)
    return stdout.slice(stdout.lastIndexOf("=== after "))
}

function bodyOf(ir, name) {
    const start = ir.search(new RegExp(`^function ${name.replace(/[.()]/g, "\\$&")}(\\.\\w+)? :`, "m"))
    assert(start >= 0, `there is no function ${name}`)
    return ir.slice(start, ir.indexOf("\n\n", start))
}

// Values that no pass can know, and a use that none can remove.
const UNKNOWN = `const flag = () => Math.random() < 0.5
    const byte = () => Math.randomRange(0, 255)
    const word = () => control.micros()
    const real = () => Math.random() * 100 - 50
    function show(value: any) { control.dmesg("" + value) }
`

// The body of the source's function f, which is kept apart from its callers.
function finalBody(stage, source, disabled = []) {
    return bodyOf(irAfter(stage, UNKNOWN + source, "--disable", ["inline", ...disabled].join()), "f")
}

const count = (text, pattern) => text.match(new RegExp(pattern, "g"))?.length ?? 0

module.exports = { UNKNOWN, bodyOf, count, finalBody, irAfter }
