// The data log as a file: after power cuts, when it is full, and in a browser.
const assert = require("assert")
const fs = require("fs")
const { emulate } = require("../emulator/running.js")
const { scratchPath, test } = require("../harness.js")
const { THUMBC, succeed } = require("../processes")
const { PACKAGE } = require("./board.js")

function build(source, ...options) {
    const [folder, hex] = [scratchPath(), scratchPath(".hex")]
    fs.mkdirSync(folder)
    fs.writeFileSync(folder + "/pxt.json", JSON.stringify({ dependencies: { core: "*", datalogger: "*" }, files: ["main.ts"] }))
    fs.writeFileSync(folder + "/main.ts", "datalogger.includeTimestamp(FlashLogTimeStampFormat.None)\n" + source)
    succeed(THUMBC, ["build", folder, "--makecode", PACKAGE, "-o", hex, ...options])
    return hex
}

function run(hex, settings, ending = ".csv") {
    const path = scratchPath(ending), result = emulate(hex, { ...settings, options: ["--data-log", path] })
    assert.equal(result.status, 0, result.errors)
    return { ...result, path, text: fs.readFileSync(path, "utf8") }
}

// Each row says how many came before it, so a row that is lost, torn or repeated shows.
const padding = number => "x".repeat(number * 37 % 150)
const counter = build(`
    for (let number = Math.max(datalogger.getNumberOfRows() - 1, 0); ; number++) {
        let padding = ""
        while (padding.length < number * 37 % 150) padding += "x"
        datalogger.log(datalogger.createCV("n", number), datalogger.createCV("padding", padding))
        console.log("" + number)
    }`)

function assertWhole({ lines, text }) {
    const rows = text.split("\n").slice(1, -1)
    assert.equal(text, ["n,padding", ...rows.map((row, number) => `${number},${padding(number)}`), ""].join("\n"))
    assert(rows.length > Math.max(-1, ...lines.filter(line => /^\d+$/.test(line))), "a row that had been logged is missing")
    assert.deepEqual(lines, [...new Set(lines)], "a row was lost and logged again")
    return rows.length
}

test("power cuts at any moment, also while the log is made or mended, lose and tear no row", () => {
    let time = 0, seed = 1
    const cuts = Array.from({ length: 40 }, (_, i) => `${time += 20 + (seed = seed * 48271 % 2147483647) % (i % 4 ? 9000 : 3000) / 10} power cut`)
    assert(assertWhole(run(counter, { input: cuts, milliseconds: Math.round(time + 1500) })) > 100)
})

test("a row that is being written is not in the file", () => {
    for (let milliseconds = 700; milliseconds < 716; milliseconds += 3) assertWhole(run(counter, { milliseconds }))
})

const full = run(build(`
    datalogger.onLogFull(() => console.log("full"))
    datalogger.log(datalogger.createCV("température", "<b>--!></b>"))
    let long = "x"
    while (long.length < 16384) long += long
    for (let i = 0; i < 7; i++) flashlog.logString(long + "\\n")
    console.log(flashlog.logString(long))`), {}, ".htm")

test("text that does not fit is refused whole, and the program is told", () => assert.deepEqual(full.lines, ["-1005", "full"]))

// CODAL's page finds each of these by its place.
test("the file has the fields of CODAL's format", () => {
    const file = fs.readFileSync(full.path, "latin1"), [, , log] = file.split("FS_START")
    assert.equal(file.length - log.length, 2048)
    assert.deepEqual([log.slice(0, 18), +log.slice(18, 28), +log.slice(29, 39)], ["UBIT_LOG_FS_V_002\n", file.length - 4, 8192])
    assert(/^[\0-\x7f\xff]*$/.test(file.slice(0, 8192)), "a character before the rows is not one byte")
    assert.equal(file.slice(-3), "FUL")
})

test("a v1 takes a program that logs, and shows error 927 when it gets there", () => {
    const { status, errors } = emulate(build('datalogger.log(datalogger.createCV("a", 1))', "--board", "microbit-v1"), {})
    assert.deepEqual([status, errors.match(/panic \d+/)[0]], [3, "panic 927"])
})

test("asking for the log of a program that has none is an error", () => {
    const { status, errors } = emulate(counter, { milliseconds: 5, options: ["--data-log", scratchPath(".csv")] })
    assert.deepEqual([status, /shows no data log/.test(errors)], [1, true])
})
