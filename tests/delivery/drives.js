// Folders that behave as the boards' drives do, and commands that run beside them.
const fs = require("fs")
const { once } = require("events")
const { setTimeout: sleep } = require("timers/promises")
const { folderWith } = require("../cli/command")
const { THUMBC, start } = require("../processes")

const microbit = id => ({ "DETAILS.TXT": `# DAPLink Firmware\r\nUnique ID: ${id}360251974e45\r\nDaplink Mode: Interface\r\n` })
const handheld = id => ({ "INFO_UF2.TXT": `UF2 Bootloader v2.8.2\r\nModel: Arcade\r\nBoard-ID: ${id}\r\n` })

async function until(isMet) {
    for (let tries = 0; !isMet(); tries++) await (tries < 6000 ? sleep(20) : Promise.reject(new Error(`never met: ${isMet}`)))
}

function launch(program, words, options) {
    const child = start(program, words, options), run = { child, output: "", ended: once(child, "close") }
    for (const stream of [child.stdout, child.stderr]) stream.setEncoding("utf8").on("data", text => (run.output += text))
    return run
}

// The drive goes away once it has the file. A micro:bit's comes back without it, and with FAIL.TXT if it was refused.
async function flash(folder, driveFiles, words, { env = process.env, failure } = {}) {
    const drive = folderWith(driveFiles), copies = () => drive.list().filter(name => name.startsWith("program."))
    const run = launch(THUMBC, ["flash", ...words], { cwd: folder.path(), env: { ...env, THUMBC_DRIVES: `${folder.path()};${drive.path()}` } })
    await until(() => copies().length || run.child.exitCode !== null)
    await sleep(300)
    const [name] = copies()
    if (name) fs.renameSync(drive.path(name), folder.path(name))
    for (const file in driveFiles) fs.rmSync(drive.path(file))
    await sleep(100)
    if (failure) drive.write("FAIL.TXT", failure)
    if (driveFiles["DETAILS.TXT"]) drive.write("DETAILS.TXT", driveFiles["DETAILS.TXT"])
    return { status: (await run.ended)[0], output: run.output, name }
}

module.exports = { flash, handheld, launch, microbit, until }
