// Runs an image or a program on thumbc's emulator or on QEMU, and gathers what it did.
const fs = require("fs")
const { scratchPath } = require("../harness.js")
const { THUMBC, attempt, start } = require("../processes")

function scratchFile(ending, contents) {
    const path = scratchPath(ending)
    fs.writeFileSync(path, contents)
    return path
}

// `input` is the lines of an input script. The trace comes back as [time, event] pairs.
function emulate(inputs, { board, input, milliseconds, options = [] } = {}) {
    const [trace, stats] = [scratchFile(".txt", ""), scratchFile(".json", "{}")]
    const words = ["run", ...[inputs].flat(), "--trace", trace, "--stats", stats, ...options]
    if (board) words.push("--board", board)
    if (input) words.push("--input", scratchFile(".txt", input.join("\n")))
    if (milliseconds) words.push("--for", String(milliseconds))
    const { status, stdout, stderr } = attempt(THUMBC, words)
    return {
        status,
        lines: stdout.split("\n").slice(0, -1).map(line => line.trimEnd()),
        errors: stderr,
        trace: [...fs.readFileSync(trace, "utf8").matchAll(/^(\d+) (.*)$/gm)].map(([, time, event]) => [+time, event]),
        stats: JSON.parse(fs.readFileSync(stats, "utf8")),
    }
}

const QEMU_MACHINES = { "microbit-v1": "microbit", "mps2-an386": "mps2-an386" }

// An image never makes QEMU exit, so this gives its output once `isComplete` accepts it, or when patience runs out.
// Time follows the count of instructions, and sleep is skipped.
function runOnQemu(image, board, isComplete, options = []) {
    const qemu = start("qemu-system-arm", [
        ...["-M", QEMU_MACHINES[board], "-display", "none", "-monitor", "none", "-nic", "none", "-serial", "stdio"],
        ...["-icount", "shift=5,sleep=off", "-device", "loader,file=" + image, ...options],
    ], { stdio: ["ignore", "pipe", "pipe"], timeout: 60000 })
    const streams = { output: "", log: "" }
    for (const [name, stream] of [["output", qemu.stdout], ["log", qemu.stderr]]) {
        stream.setEncoding("utf8").on("data", text => {
            streams[name] += text
            if (isComplete(streams.output)) qemu.kill("SIGKILL")
        })
    }
    return new Promise((resolve, reject) => qemu.on("error", reject).on("close", () => resolve(streams)))
}

module.exports = { QEMU_MACHINES, emulate, runOnQemu, scratchFile }
