// Runs a game that pxt has compiled in pxt's simulator, on a stub board. The game runs in lockstep (lockstep.ts), so the
// board needs no clock.
"use strict"
const vm = require("node:vm")
const { readPackageFile } = require("../bench/pxt/load")

const CFG_RAM_BYTES = 205, RAM_BYTES = 128 * 1024
// The simulator asks whether to yield once in a thousand calls and turns of loops. By this many, thumbc's run has ended.
const MOST_YIELDS = 50000

// Each call makes a fresh simulator. The browser's globals are parameters: those of a new context would be far slower.
const BROWSER = ["window", "document", "navigator", "console", "setTimeout", "setInterval", "clearTimeout", "clearInterval",
    "requestAnimationFrame", "performance", "Worker"]
const makeSimulator = vm.compileFunction(
    [readPackageFile("pxt-core/built/pxtsim.js"), readPackageFile("pxt-arcade/built/sim.js"), "return pxsim"].join("\n;"),
    ["Date", ...BROWSER])

class StoppedDate extends Date {
    static now = () => 0
}

/** Stands for any part of a browser: it takes every use, and does nothing. @type {any} */
const inert = new Proxy(function () {}, {
    get: (_, key) => (key === Symbol.toPrimitive ? () => "" : key === "then" ? undefined : inert),
    set: () => true,
    apply: () => inert,
    construct: () => inert,
})

/** The generator of runtime/number/random.c, so that both runs draw the same numbers. @param {any} pxsim */
function shareRandomNumbers(pxsim) {
    let state = 1
    const word = () => {
        state ^= state << 13
        state ^= state >>> 17
        state ^= state << 5
        return Math.imul(state, 0x9e3779b1) >>> 0
    }
    const fraction = () => (word() >>> 12) / 2 ** 20 + word() / 2 ** 52
    const upTo = (/** @type {number} */ limit) => {
        for (;;) {
            const number = word() >>> Math.clz32(limit | 1)
            if (number <= limit) return number
        }
    }
    const isSmall = (/** @type {number} */ number) => !Object.is(number, -0) && Number.isInteger(number) && number >= -(2 ** 30) && number < 2 ** 30
    pxsim.pxtcore.seedRandom = (/** @type {number} */ seed) => (state = seed)
    pxsim.Math_.random = fraction
    pxsim.Math_.randomRange = (/** @type {number} */ one, /** @type {number} */ other) => {
        const least = Math.min(one, other), span = Math.max(one, other) - least
        if (isSmall(least) && isSmall(span)) return least + upTo(span)
        return least + (Number.isInteger(least) && Number.isInteger(span) ? Math.floor(fraction() * (span + 1)) : fraction() * span)
    }
}

/** Where the simulator slips and pxt's runtime for boards does not: see docs/arcade.md. @param {any} pxsim */
function drawAsBoardsDo(pxsim) {
    const { getConfig } = pxsim.pxtcore, SCREEN_SIZE_KEYS = [2102, 2103] // which boards ignore
    pxsim.pxtcore.getConfig = (/** @type {number} */ key, /** @type {number} */ usual) => (SCREEN_SIZE_KEYS.includes(key) ? usual : getConfig(key, usual))
    const methods = pxsim.ImageMethods, { XX: low, YY: high, mapRect } = methods
    pxsim.RefImage.prototype.color = (/** @type {number} */ colour) => colour & 15
    methods._mapRect = (/** @type {any} */ image, /** @type {number} */ corner, /** @type {number} */ size, /** @type {any} */ map) => {
        const [x, y, width, height] = [low(corner), high(corner), low(size), high(size)]
        const isInside = Math.max(x, 0) < Math.min(x + width, image._width) && Math.max(y, 0) < Math.min(y + height, image._height)
        if (isInside) mapRect(image, x, y, width, height, map)
    }
    methods.transposed = (/** @type {any} */ image) => {
        const { _width: width, _height: height } = image, result = new pxsim.RefImage(height, width, image._bpp)
        result.data = result.data.map((/** @type {number} */ _, /** @type {number} */ at) => image.data[(at % height) * width + Math.floor(at / height)])
        return result
    }
}

/** A board that has the state of the natives, and nothing to look at. @param {any} pxsim */
function stubBoard(pxsim) {
    pxsim.visuals.GamePlayer = inert
    pxsim.AudioContextManager = inert
    pxsim.initCurrentRuntime = () => {
        pxsim.runtime.board = new pxsim.Board()
        pxsim.runtime.board.runOptions = {} // which holds the settings
        pxsim.runtime.board.stats = inert
        pxsim.runtime.board.screenState.palette = new Uint32Array(16) // so that images have 4 bits a pixel
        pxsim.setConfig(CFG_RAM_BYTES, RAM_BYTES)
    }
    for (const timer of ["perfStartRuntime", "perfStopRuntime", "startPerfCounter", "stopPerfCounter"]) pxsim.Runtime.prototype[timer] = () => {}
    pxsim.Runtime.postMessage = pxsim.control.dmesg = pxsim.control.dmesgValue = () => {}
    pxsim.control.singleSimulator = pxsim.pxtcore.sendMessage = () => {}
    pxsim.multiplayer.getOrigin = () => undefined

    /** @type {Map<number, () => void>} */
    const waiting = new Map()
    pxsim.control.waitForEvent = (/** @type {number} */ _, /** @type {number} */ ticket) => waiting.set(ticket, pxsim.getResume())
    pxsim.control.raiseEvent = (/** @type {number} */ _, /** @type {number} */ ticket) => pxsim.U.nextTick(waiting.get(ticket))
}

/** @typedef {import("./arcade").Simulation} Simulation */

/** @param {{code: string}} question @returns {Simulation} */
function answer({ code }) {
    const pxsim = makeSimulator(StoppedDate, ...BROWSER.map(() => inert))
    shareRandomNumbers(pxsim)
    drawAsBoardsDo(pxsim)
    // Past the end of a string the simulator gives 0, and boards give NaN.
    const { charCodeAt } = pxsim.String_
    pxsim.String_.charCodeAt = (/** @type {string} */ text, /** @type {number} */ at) => charCodeAt(text, at) || text.charCodeAt(at)
    stubBoard(pxsim)

    /** @type {Simulation} */
    const result = { output: "" }
    /** @type {(() => void)[]} */
    const tasks = []
    let yields = 0
    pxsim.U.nextTick = (/** @type {() => void} */ task) => tasks.push(task)
    pxsim.control.__log = (/** @type {number} */ _, /** @type {string} */ text) => (result.output += text)
    try {
        const runtime = new pxsim.Runtime({ code })
        runtime.errorHandler = (/** @type {Error} */ error) => (result.failure ??= String(error.message))
        runtime.cleanScheduledExpired = () => {
            result.isAtLimit = ++yields > MOST_YIELDS
            if (result.isAtLimit) throw new Error("it is too slow to follow")
        }
        runtime.run(() => {})
        while (tasks.length && !result.failure) tasks.shift()?.()
    } catch (error) {
        result.failure ??= String(error)
    }
    return result
}

module.exports = { answer }
