// Finds programs that an optimisation makes much worse: slower, or larger for no gain in speed.
"use strict"
const fs = require("node:fs")
const { scratchPath } = require("../harness")
const { THUMBC, attempt } = require("../processes")

// What counts as much worse. The allowances keep tiny programs out.
const SLOWER = 1.5, LARGER = 2, SPARE_CYCLES = 5000, SPARE_BYTES = 300

/** @param {string} file @param {string[]} options @returns {{cycles: number, code_bytes: number}} */
function measure(file, options) {
    const figures = scratchPath(".json")
    attempt(THUMBC, ["run", file, "--board", "microbit-v1", "--stats", figures, ...options])
    return JSON.parse(fs.readFileSync(figures, "utf8"))
}

/** A line for each of the optimisations that the program is much better without.
 * @param {string} source @param {string[]} optimizations */
function cliffsOf(source, optimizations) {
    const file = scratchPath(".ts")
    fs.writeFileSync(file, source)
    const usual = measure(file, [])
    return optimizations.flatMap(name => {
        const without = measure(file, ["--disable", name])
        const isSlower = usual.cycles > without.cycles * SLOWER + SPARE_CYCLES
        const isLarger = usual.code_bytes > without.code_bytes * LARGER + SPARE_BYTES && usual.cycles >= without.cycles
        if (!isSlower && !isLarger) return []
        return [`${usual.cycles} cycles and ${usual.code_bytes} bytes, but ${without.cycles} and ${without.code_bytes} without ${name}`]
    })
}

module.exports = { cliffsOf }
