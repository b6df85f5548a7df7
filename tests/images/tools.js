// Running thumbc and the standard tools, for the tests of this subject.
const assert = require("assert")
const fs = require("fs")
const { scratchPath } = require("../harness")
const processes = require("../processes")

const boards = ["microbit-v1", "microbit-v2"]

const attempt = (program, ...words) => processes.attempt(program, words)
const succeed = (program, ...words) => processes.succeed(program, words)

function build(input, ending, ...options) {
    const output = scratchPath(ending)
    succeed(process.env.THUMBC, "build", input, "-o", output, ...options)
    return output
}

function writeScratch(ending, contents) {
    const file = scratchPath(ending)
    fs.writeFileSync(file, contents)
    return file
}

// The number of the line that ends with `// NAME`.
function markedLine(file, name) {
    const index = fs.readFileSync(file, "utf8").split("\n").findIndex(line => line.endsWith("// " + name))
    assert(index >= 0, `no line of ${file} is marked ${name}`)
    return index + 1
}

function assertSameBytes(found, expected) {
    assert.strictEqual(found.length, expected.length, `${found.length} bytes, not ${expected.length}`)
    const offset = found.findIndex((byte, index) => byte !== expected[index])
    assert(offset < 0, `they differ at 0x${offset.toString(16)}`)
}

function objcopy(file, ...options) {
    const output = scratchPath(".bin")
    succeed("arm-none-eabi-objcopy", ...options, "-O", "binary", file, output)
    return fs.readFileSync(output)
}

// The listing names its processor, so for the Cortex-M0 this also shows that all compiled code is ARMv6-M.
function assertListingAssembles(input, ...options) {
    const object = scratchPath(".o")
    succeed("arm-none-eabi-as", "--fatal-warnings", build(input, ".s", ...options), "-o", object)
    assertSameBytes(objcopy(object), fs.readFileSync(build(input, ".bin", ...options)))
}

module.exports = { assertListingAssembles, assertSameBytes, attempt, boards, build, markedLine, objcopy, succeed, writeScratch }
