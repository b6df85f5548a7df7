// Prints the benchmarks' tables; `make bench` runs it. Options from `--` on are passed to thumbc.
//
//     node tests/bench/bench.js [SECTION...] [-- OPTION...]
"use strict"
const fs = require("node:fs")
const path = require("node:path")
const { scaling, time } = require("./compiling")
const { thumbcGame, thumbcProgram, withStats } = require("./measure")
const { copies, doubles } = require("./operations")
const { gather, measureRivals, readRivals } = require("./rivals")
const { BOARDS, DISPATCH_SPECIALIZATIONS, GAMES, GROUPS, PROGRAMS, THUMBC, scratchProgram } = require("./suite")
const { change, geometricMean, printTable, times } = require("./table")

/** @typedef {import("./rivals").ByProgram} ByProgram */

const separator = process.argv.includes("--") ? process.argv.indexOf("--") : process.argv.length
const thumbcOptions = process.argv.slice(separator + 1)

/**
 * Runs programs with the heap that pxt's runtime gives them.
 * @param {string[]} programs
 * @param {string} board
 * @param {string[]} options
 */
function runPrograms(programs, board, ...options) {
    const pxt = readRivals().pxt[board]
    return gather(programs, program =>
        thumbcProgram(program, "--board", board, "--heap", pxt[program].heap_bytes, ...thumbcOptions, ...options))
}

/** @param {string[]} options */
const buildGames = (...options) => gather(GAMES, game => thumbcGame(game, ...thumbcOptions, ...options))

/**
 * The geometric mean of one figure's ratios.
 * @param {string[]} programs
 * @param {string} figure
 * @param {ByProgram} above
 * @param {ByProgram} below
 */
const meanRatio = (programs, figure, above, below) =>
    geometricMean(programs.map(program => above[program][figure] / below[program][figure]))

async function speed() {
    for (const board of BOARDS) {
        const ours = await runPrograms(PROGRAMS, board), pxt = readRivals().pxt[board]
        const fewer = (/** @type {string[]} */ programs, /** @type {string} */ figure) =>
            times(meanRatio(programs, figure, pxt, ours))
        const rows = Object.entries(GROUPS).flatMap(([group, programs]) => [
            ...programs.map(program => [
                program,
                ...["instructions", "cycles"].flatMap(figure =>
                    [ours[program][figure], pxt[program][figure], fewer([program], figure)]),
                ...["code_bytes", "image_bytes"].flatMap(figure => [ours[program][figure], pxt[program][figure]]),
            ]),
            [`**${group}**`, "", "", fewer(programs, "instructions"), "", "", fewer(programs, "cycles")],
        ])
        printTable(`Beside pxt on ${board}, with geometric means`,
            ["Program", "instructions", "pxt", "fewer", "cycles", "pxt", "fewer", "code", "pxt", "image", "pxt"], rows)
    }
}

async function c() {
    for (const board of BOARDS) {
        const best = readRivals().c[board], programs = Object.keys(best).sort()
        const figures = ["instructions", "cycles", "code_bytes"]
        const ours = await runPrograms(programs, board)
        const more = (/** @type {string[]} */ some, /** @type {string} */ figure) => times(meanRatio(some, figure, ours, best))
        printTable(`Beside the better of gcc -Os and -O2 on ${board}`,
            ["Program", "instructions", "C", "more", "cycles", "C", "more", "code", "C", "more"], [
                ...programs.map(program => [program, ...figures.flatMap(figure =>
                    [ours[program][figure], best[program][figure], more([program], figure)])]),
                ["**geometric mean**", ...figures.flatMap(figure => ["", "", more(programs, figure)])],
            ])
    }
}

async function size() {
    const ours = await buildGames(), pxt = readRivals().arcade
    const { figures } = await withStats("run", scratchProgram('console.log("Hello")'), "--board", "microbit-v1")
    const share = (/** @type {number} */ bytes, /** @type {number} */ whole) =>
        [bytes, whole, `${Math.round(100 * bytes / whole)}%`]
    printTable("Bytes of flash", ["Program", "code", "pxt", "share", "image", "pxt without its runtime", "share"], [
        ...GAMES.map(game => [`Arcade ${game}`, ...share(ours[game].code_bytes, pxt[game].code_bytes),
            ...share(ours[game].image_bytes, pxt[game].code_bytes + pxt[game].literal_bytes)]),
        ["a constant string on microbit-v1", figures.code_bytes, "", "", figures.image_bytes],
    ])
}

async function dispatch() {
    const savings = await Promise.all([[], ["devirtualize"]].map(async others => {
        const base = await buildGames(...others.flatMap(name => ["--disable", name]))
        return gather(DISPATCH_SPECIALIZATIONS, async name => {
            const without = await buildGames("--disable", [name, ...others].join(","))
            return GAMES.map(game => without[game].code_bytes - base[game].code_bytes)
        })
    }))
    printTable("Bytes of Arcade's code that each specialisation saves",
        ["Specialisation", ...GAMES, ...GAMES.map(game => `${game}, no devirtualize`)],
        DISPATCH_SPECIALIZATIONS.map(name => [name, ...savings.flatMap(saving => saving[name])]))
}

async function passes() {
    const table = fs.readFileSync("compiler/passes/options.h", "utf8")
    const names = [...table.matchAll(/OPTIMIZATION\(\w+, "([\w-]+)"/g)].map(match => match[1])
    const measure = async (/** @type {string[]} */ ...options) => {
        const [v1, v2, games] = await Promise.all(
            [...BOARDS.map(board => runPrograms(PROGRAMS, board, ...options)), buildGames(...options)])
        return { v1, v2, games }
    }
    const base = await measure()
    const rows = await Promise.all([...names.map(name => ["--disable", name]), ["-O0"]].map(async options => {
        const { v1, v2, games } = await measure(...options)
        return [options.at(-1) ?? "", ...[
            meanRatio(PROGRAMS, "instructions", v1, base.v1), meanRatio(PROGRAMS, "cycles", v1, base.v1),
            meanRatio(PROGRAMS, "instructions", v2, base.v2), meanRatio(PROGRAMS, "cycles", v2, base.v2),
            meanRatio(PROGRAMS, "code_bytes", v1, base.v1), meanRatio(GAMES, "code_bytes", games, base.games),
        ].map(change)]
    }))
    printTable("What turning off one optimisation costs, as geometric means",
        ["Without", "v1 instructions", "v1 cycles", "v2 instructions", "v2 cycles", "v1 code", "Arcade code"], rows)
}

/** For tuning: one board, and how each figure has moved since the last time. */
async function quick() {
    const file = path.join(path.dirname(THUMBC), "bench-quick.json")
    const ours = await runPrograms(PROGRAMS, "microbit-v1"), pxt = readRivals().pxt["microbit-v1"]
    const last = fs.existsSync(file) ? { ...ours, ...JSON.parse(fs.readFileSync(file, "utf8")) } : ours
    fs.writeFileSync(file, JSON.stringify(ours))
    const row = (/** @type {string} */ name, /** @type {string[]} */ programs) => [
        name, times(meanRatio(programs, "instructions", pxt, ours)),
        ...["instructions", "cycles", "code_bytes", "image_bytes"].flatMap(figure =>
            [ours[name]?.[figure] ?? "", change(meanRatio(programs, figure, ours, last))]),
    ]
    printTable("On microbit-v1, with the change since the last quick run",
        ["Program", "than pxt", "instructions", "", "cycles", "", "code", "", "image", ""],
        Object.entries(GROUPS).flatMap(([group, programs]) =>
            [...programs.map(program => row(program, [program])), row(`**${group}**`, programs)]))
}

const USUAL_SECTIONS = { speed, c, size, dispatch, time }
const ALL_SECTIONS = { rivals: measureRivals, ...USUAL_SECTIONS, passes, copies, doubles, scaling }

/** @param {Record<string, () => unknown>} sections */
async function runSections(sections) {
    for (const section of Object.values(sections)) await section()
}

/** @type {Record<string, () => unknown>} */
const CHOICES = { ...ALL_SECTIONS, quick, all: () => runSections(ALL_SECTIONS) }

async function main() {
    const names = process.argv.slice(2, separator)
    const unknown = names.find(name => !Object.hasOwn(CHOICES, name))
    if (unknown) throw new Error(`there is no section '${unknown}'; there are ${Object.keys(CHOICES).join(", ")}`)
    await runSections(names.length ? Object.fromEntries(names.map(name => [name, CHOICES[name]])) : USUAL_SECTIONS)
}

main().catch(error => {
    console.error(`bench: ${error.message}`)
    process.exit(1)
})
