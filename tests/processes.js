// The one way in which scripts start a process. Arguments are passed as they are, never through a shell.
const childProcess = require("node:child_process")
const path = require("node:path")
const { promisify } = require("node:util")

const THUMBC = path.resolve(process.env.THUMBC ?? "build/thumbc")

// Nothing that a script starts may use the network. A test with a server of its own says so in `options.env`.
process.env.THUMBC_OFFLINE = "1"
process.env.THUMBC_CACHE = path.resolve(__dirname, "../build/cache")

// Only a process that hangs takes this long, however busy the machine is.
const PATIENCE_MILLISECONDS = 600000
const DEFAULTS = { encoding: /** @type {const} */ ("utf8"), maxBuffer: Infinity, timeout: PATIENCE_MILLISECONDS }

/**
 * @typedef {(string | number)[]} Words
 * @typedef {Omit<childProcess.SpawnSyncOptions, "encoding">} Options
 * @typedef {childProcess.SpawnSyncReturns<string>} Result
 */

/** An environment of a test's own still has the settings of the sanitizers. @template {{env?: NodeJS.ProcessEnv}} T @param {T} [options] */
function withSanitizerSettings(options) {
    const { ASAN_OPTIONS, UBSAN_OPTIONS } = process.env
    return options?.env ? { ...options, env: { ASAN_OPTIONS, UBSAN_OPTIONS, ...options.env } } : options
}

/** Runs a program to its end, however it ends. @param {string} program @param {Words} words @param {Options} [options] @returns {Result} */
function attempt(program, words, options) {
    return childProcess.spawnSync(program, words.map(String), { ...DEFAULTS, ...withSanitizerSettings(options) })
}

/**
 * Runs a program that must end with that exit status.
 * @param {number} status @param {string} program @param {Words} words @param {Options} [options] @returns {Result}
 */
function expectStatus(status, program, words, options) {
    const result = attempt(program, words, options)
    const outcome = result.error ?? result.signal ?? result.status
    if (outcome === status) return result
    throw new Error(`${program} ${words.join(" ")} ended with ${outcome}, not ${status}\n${result.stderr ?? ""}`)
}

/** Gives the standard output of a program that must succeed. @param {string} program @param {Words} words @param {Options} [options] */
function succeed(program, words, options) {
    return expectStatus(0, program, words, options).stdout
}

/** Promises both outputs of a program that must succeed. @param {string} program @param {Words} words @param {childProcess.ExecFileOptions} [options] */
function succeedLater(program, words, options) {
    return promisify(childProcess.execFile)(program, words.map(String), { ...withSanitizerSettings(options), ...DEFAULTS })
}

/** Starts a program that the script talks to or stops. @param {string} program @param {Words} words @param {childProcess.SpawnOptions} [options] */
function start(program, words, options) {
    return childProcess.spawn(program, words.map(String), { timeout: PATIENCE_MILLISECONDS, ...withSanitizerSettings(options) })
}

module.exports = { THUMBC, attempt, expectStatus, start, succeed, succeedLater }
