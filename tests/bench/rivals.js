// The figures of pxt and gcc that do not vary from run to run. They are kept in rivals.json.
"use strict"
const fs = require("node:fs")
const path = require("node:path")
const { cProgram, cSource, pxtGame, pxtProgram } = require("./measure")
const { BOARDS, GAMES, PROGRAMS } = require("./suite")

/**
 * @typedef {Record<string, import("./measure").Figures>} ByProgram
 * @typedef {{pxt: Record<string, ByProgram>, arcade: ByProgram, c: Record<string, ByProgram>}} Rivals
 */

const FILE = path.join(__dirname, "rivals.json")

/**
 * An object with those keys, whose values are found side by side.
 * @template T
 * @param {string[]} keys
 * @param {(key: string) => Promise<T>} find
 * @returns {Promise<Record<string, T>>}
 */
async function gather(keys, find) {
    return Object.fromEntries(await Promise.all(keys.map(async key => [key, await find(key)])))
}

/** @returns {Rivals} */
const readRivals = () => JSON.parse(fs.readFileSync(FILE, "utf8"))

/**
 * Each figure is that of the optimisation level that does better by it.
 * @param {string} program
 * @param {string} board
 */
async function bestC(program, board) {
    const levels = await Promise.all(["-Os", "-O2"].map(level => cProgram(program, board, level)))
    return gather(Object.keys(levels[0]), async figure => Math.min(...levels.map(level => level[figure])))
}

async function measureRivals() {
    const ports = PROGRAMS.filter(program => fs.existsSync(cSource(program)))
    const rivals = {
        pxt: await gather(BOARDS, board => gather(PROGRAMS, program => pxtProgram(program, board))),
        arcade: await gather(GAMES, pxtGame),
        c: await gather(BOARDS, board => gather(ports, program => bestC(program, board))),
    }
    const oneLineEach = JSON.stringify(rivals, null, 2).replace(/\{[^{}]*\}/g, figures => figures.replace(/\s+/g, " "))
    fs.writeFileSync(FILE, `${oneLineEach}\n`)
}

module.exports = { gather, measureRivals, readRivals }
