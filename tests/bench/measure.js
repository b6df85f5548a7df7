// Takes measurements: of thumbc, of pxt and of gcc. A program that prints the wrong thing gives no figure.
"use strict"
const fs = require("node:fs")
const path = require("node:path")
const { attempt } = require("../processes")
const { THUMBC, expectedOutput, folderOf, run, scratchFile, sourceOf } = require("./suite")

/** @typedef {Record<string, number>} Figures named as in the file that --stats writes */

const COUNTERS = path.join(path.dirname(THUMBC), "tests/bench/counters")
const TIMED_RUNS = 3
/** @type {Record<string, string>} */
const PROCESSORS = { "microbit-v1": "cortex-m0", "microbit-v2": "cortex-m4" }

/**
 * @param {string} program
 * @param {string} output
 * @param {string} compiler
 */
function checkOutput(program, output, compiler) {
    if (output !== expectedOutput(program)) throw new Error(`${program}, built by ${compiler}, printed:\n${output}`)
}

/**
 * @param {(string | number)[]} parameters a command of thumbc's, with its input and options
 * @returns {Promise<{output: string, figures: Figures}>}
 */
async function withStats(...parameters) {
    const stats = scratchFile("json")
    const { stdout } = await run(THUMBC, ...parameters, "--stats", stats)
    return { output: stdout, figures: JSON.parse(fs.readFileSync(stats, "utf8")) }
}

/**
 * @param {string} program
 * @param {(string | number)[]} options
 */
async function thumbcProgram(program, ...options) {
    const { output, figures } = await withStats("run", sourceOf(program), ...options)
    checkOutput(program, output, `thumbc ${options.join(" ")}`)
    return figures
}

/** @param {string} game */
const buildGame = game => ["build", folderOf(game), "--makecode", "build/node_modules/pxt-arcade", "-o", scratchFile("hex")]

/**
 * @param {string} game
 * @param {string[]} options
 */
const thumbcGame = async (game, ...options) => (await withStats(...buildGame(game), ...options)).figures

/**
 * The least wall time of a few cold processes, run with nothing beside them, and their peak memory.
 * @param {string[]} command
 * @param {RegExp} [excuse] a failure that says this counts as success
 * @returns {Figures}
 */
function timeCommand(command, excuse) {
    const report = scratchFile("txt")
    const runOnce = (/** @type {string[]} */ [name, ...parameters]) => {
        const start = performance.now()
        const { status, stderr, error } = attempt(name, parameters)
        if (status !== 0 && !excuse?.test(stderr)) throw new Error(`${command.join(" ")}\n${error ?? stderr}`)
        return performance.now() - start
    }
    runOnce(["time", "--quiet", "--format=%M", `--output=${report}`, ...command])
    const times = Array.from({ length: TIMED_RUNS }, () => runOnce(command))
    return { milliseconds: Math.min(...times), megabytes: Number(fs.readFileSync(report, "utf8")) / 1024 }
}

/**
 * @param {string} program
 * @param {string} board
 * @param {string} hex
 */
const pxtProgramCommand = (program, board, hex) =>
    [process.execPath, path.join(__dirname, "pxt/microbit.js"), sourceOf(program), board, hex]

/** @param {string} game */
const pxtGameCommand = game => [process.execPath, path.join(__dirname, "pxt/arcade.js"), folderOf(game)]

/**
 * pxt prints notes of its own before the last line.
 * @param {string[]} command
 */
async function printedJson([name, ...parameters]) {
    const { stdout } = await run(name, ...parameters)
    return JSON.parse(stdout.slice(stdout.lastIndexOf("\n{") + 1))
}

/**
 * @param {string} program
 * @param {string} board
 * @returns {Promise<Figures>}
 */
async function pxtProgram(program, board) {
    const hex = scratchFile("hex")
    const { addresses, ...sizes } = await printedJson(pxtProgramCommand(program, board, hex))
    const { stdout, stderr } = await run(path.join(COUNTERS, "count_pxt"), hex, board, ...addresses)
    checkOutput(program, stdout, "pxt")
    return { ...JSON.parse(stderr), ...sizes }
}

/**
 * @param {string} game
 * @returns {Promise<Figures>}
 */
const pxtGame = game => printedJson(pxtGameCommand(game))

/**
 * @param {string} board
 * @param {string[]} parameters
 */
const gcc = (board, ...parameters) => run("arm-none-eabi-gcc", "-std=gnu11", "-Wall", "-Wextra", "-Werror", "-mthumb",
    `-mcpu=${PROCESSORS[board]}`, ...parameters)

/** @param {string} file */
const flashBytes = async file => Number((await run("arm-none-eabi-size", file)).stdout.match(/\d+/)?.[0])

/**
 * Links with newlib and libgcc, and runs `main`.
 * @param {string} board
 * @param {string[]} parameters gcc's
 * @returns {Promise<{output: string, figures: Figures}>}
 */
async function runC(board, ...parameters) {
    const elf = scratchFile("elf")
    await gcc(board, ...parameters, "-nostartfiles", "-Wl,--entry=main,-Tdata=0x20000000", "-lm", "-o", elf)
    const { stdout, stderr } = await run(path.join(COUNTERS, "count_c"), elf, board)
    return { output: stdout, figures: { ...JSON.parse(stderr), image_bytes: await flashBytes(elf) } }
}

/** @param {string} name */
const cSource = name => path.join(__dirname, "c", `${name}.c`)

/**
 * Its doubles, division and libm are those of thumbc's runtime: libgcc's are so slow that they would hide poor code.
 * @param {string} program
 * @param {string} board
 * @param {string} level such as -Os
 * @returns {Promise<Figures>}
 */
async function cProgram(program, board, level) {
    const object = scratchFile("o"), runtime = `build/runtime/${board}.o`
    await gcc(board, level, "-c", cSource(program), "-o", object)
    const { output, figures } = await runC(board, level, object, cSource("support"), runtime,
        "-Wl,--gc-sections,--allow-multiple-definition") // both have a `main`, and the port's comes first
    checkOutput(program, output, `gcc ${level}`)
    return { instructions: figures.instructions, cycles: figures.cycles, code_bytes: await flashBytes(object) }
}

module.exports = {
    buildGame, cProgram, cSource, pxtGame, pxtGameCommand, pxtProgram, pxtProgramCommand, runC, thumbcGame,
    thumbcProgram, timeCommand, withStats,
}
