// Checks the output that cases expect against node, in every subject, as far as node can run them.
//
// - Node stops at the first name that only the device has. The lines before that must agree.
// - Where a case ends in a panic that node does not share, node may print more.
// - Where a case differs from node on purpose, a comment `// in node: TEXT` follows the `// prints:` that it replaces.
//   An uncaught error counts as a line that holds its name.
//
// `--write NAME.ts...` makes NAME.out from what node prints.
const assert = require("assert")
const fs = require("fs")
const path = require("path")
const util = require("util")
const ts = require("typescript")
const { test } = require("../harness")

const UNCAUGHT_EXCEPTION_PANIC = 999

const compilerOptions = {
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.CommonJS,
    useDefineForClassFields: false,
    alwaysStrict: true,
}

// Debian 12's node is older than these two, which ES2023 defines as the sort and the reversal of a copy.
if (!Array.prototype.toSorted) {
    Object.defineProperties(Array.prototype, {
        toSorted: { value(compare) { return [...this].sort(compare) } },
        toReversed: { value() { return [...this].reverse() } },
    })
}

// Its message for a bad count also lacks the count.
if (parseInt(process.versions.node) < 20) {
    const { repeat } = String.prototype
    String.prototype.repeat = function (count) {
        if (count <= -1) throw new RangeError(`Invalid count value: ${count}`)
        return repeat.call(this, count)
    }
}

const read = file => fs.readFileSync(file, "utf8")
const linesOf = text => text.split("\n").slice(0, -1)

// Cases call these two to hide a value from the optimiser and to check the heap, which changes nothing that is printed.
const control = { millis: () => 0, verifyHeap() {} }
// Node's own would mean something else, or run after the case has been judged.
const HIDDEN_GLOBALS = ["Buffer", "setTimeout", "setInterval", "setImmediate"]

function runInNode(file) {
    let printed = ""
    const console = { log: (...values) => (printed += util.format(...values) + "\n") }
    const loaded = new Map()
    function load(written) {
        const name = fs.existsSync(written + ".ts") ? written : path.join(written, "index")
        if (loaded.has(name)) return loaded.get(name)
        const exports = {}
        loaded.set(name, exports)
        const code = ts.transpile(read(name + ".ts"), compilerOptions)
        const hidden = Object.fromEntries(HIDDEN_GLOBALS.map(global => [global, { get() { throw new ReferenceError(`${global} is not defined`) } }]))
        const scope = Object.create({ console, control, exports, require: to => load(path.join(name, "..", to)) }, hidden)
        new Function("scope", `with (scope) (function () { ${code}\n})()`)(scope)
        return exports
    }
    const outcome = {}
    try {
        load(path.resolve(file).slice(0, -".ts".length))
    } catch (error) {
        outcome.threw = { error }
    }
    // The console carries UTF-8, in which half of a surrogate pair becomes U+FFFD.
    return { ...outcome, printed: Buffer.from(printed).toString() }
}

const filesUnder = folder => fs.readdirSync(folder, { withFileTypes: true }).flatMap(entry =>
    entry.isDirectory() ? filesUnder(path.join(folder, entry.name)) : [path.join(folder, entry.name)])

const library = filesUnder("runtime/lib").map(read).join("\n")

// Whether node failed for want of something that our library, or a `declare` in the case, provides.
function needsDevice(error, source) {
    const name = /(\w+)(?: is not defined| is not a function|'\))$/.exec(error?.message)?.[1]
    const declared = new RegExp(`\\b(function|namespace|class|const|enum) ${name}\\b`)
    const member = new RegExp(`^ +(static )?${name}[(<]`, "m")
    return name && (declared.test(library) || member.test(library) || new RegExp(`declare \\w+ ${name}\\b`).test(source))
}

function expectedLines(file, source) {
    const output = file.replace(/\.ts$/, ".out")
    if (fs.existsSync(output)) return linesOf(read(output))
    const lines = []
    for (const [, keyword, text] of source.matchAll(/\/\/ *(prints?|in node): ?(.*?) *(?=$|\/\/ *[\w ]+:)/gm)) {
        if (keyword === "in node") assert.notStrictEqual(lines.pop(), text, `${file}: node does not differ`)
        lines.push(text)
    }
    return lines
}

function check(file, source, expected) {
    const { printed, threw } = runInNode(file)
    const panic = Number(/\/\/ *panics?: *(\d+)/.exec(source)?.[1])
    const hasOutputFile = fs.existsSync(file.replace(/\.ts$/, ".out"))
    const lines = linesOf(printed).map(line => hasOutputFile ? line : line.trimEnd())
    if (threw && needsDevice(threw.error, source)) return assert.deepStrictEqual(lines, expected.slice(0, lines.length))
    if (panic === UNCAUGHT_EXCEPTION_PANIC) assert(threw, "node throws nothing")
    if (panic) return assert.deepStrictEqual(lines.slice(0, expected.length), expected)
    if (!threw) return assert.deepStrictEqual(lines, expected)
    assert.deepStrictEqual([...lines, threw.error?.name], expected.slice(0, lines.length + 1), String(threw.error))
}

// The benchmarks are checked by their own test, and a MakeCode project follows pxt.
const isForNode = (file, source) =>
    !file.startsWith("tests/bench/") && !source.includes("--makecode") && !fs.existsSync(path.join(file, "../pxt.json"))

if (process.argv[2] === "--write") {
    for (const file of process.argv.filter(word => word.endsWith(".ts"))) {
        const { printed, threw } = runInNode(file)
        if (threw) throw threw.error
        fs.writeFileSync(file.replace(/\.ts$/, ".out"), printed)
    }
} else {
    for (const subject of fs.readdirSync("tests").map(name => path.join("tests", name)).filter(name => fs.statSync(name).isDirectory())) {
        const cases = filesUnder(subject).filter(file => file.endsWith(".ts"))
            .map(file => ({ file, source: read(file) })).filter(({ file, source }) => isForNode(file, source))
            .map(each => ({ ...each, expected: expectedLines(each.file, each.source) })).filter(each => each.expected.length)
        if (!cases.length) continue
        test(`node prints what the cases of ${subject} expect`, () => {
            const wrong = cases.flatMap(({ file, source, expected }) => {
                try {
                    check(file, source, expected)
                    return []
                } catch (error) {
                    return [`${file}: ${error.message}`]
                }
            })
            assert(!wrong.length, wrong.join("\n"))
        })
    }
}
