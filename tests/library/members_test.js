// Calls every member of the library typed, through `any` and through an interface, with each count of arguments.
// Node judges the standard members. MakeCode's own must give the same result whichever way they are reached.
"use strict"
const assert = require("node:assert")
const fs = require("node:fs")
const os = require("node:os")
const path = require("node:path")
const ts = require("typescript")
const { THUMBC, attempt } = require("../processes")

// What a parameter is given, by its letter in the tables. A call is made once for each row of these.
const ARGUMENTS = {
    i: ["1", "-2", "undefined", '"2"', "null", "NaN", "1.7", "true"],
    k: ["2", "0", "undefined", '"3"', "null", "-1", "Infinity", "101"],  // a count, or digits
    v: ["2", '"b"', "undefined", "7", "null", "NaN", "[4]", "false"],
    s: ['"b"', "7", "undefined", '""', "null", '["b"]', '"7a"', "true"],
    n: ["0.25", '"4"', "undefined", "-0", "null", "1", "[]", "true"],
    a: ["[5, 6]", "[]", "[[1], 2]", "[undefined]"],
    o: ["{ x: 1 }", "new Point()", "[7]", '"ab"'],
    p: ['"x"', "0", '"length"', '"y"', '"0"'],
    e: ['[[2, 3], ["x", 1]]', "[]", 'new Map([["y", 2]])'],
    j: [`'{"x":[1]}'`, "7", "null", '"{"'],
    u: ["undefined"],
    f: ["(x: any, i: any) => x > i", "(x: any) => [x]", "() => 0"],
    r: ["(t: any, x: any, i: any) => t + ':' + x + i"],
    c: ["(x: any, y: any) => y - x", "undefined"],
    h: ["(key: any, x: any) => x === 1 ? 9 : x", "undefined"],
    w: ["0", "1", "3"],  // the rest are for Buffer
    F: ["1", "4", "10"],
    b: ['Buffer.fromHex("02")', 'Buffer.fromHex("0102036162")'],
    P: ['"<bH"'],
    N: ["[1, 2]"],
}

const each = (names, letters) => names.split(" ").map(name => `${name}:${letters}`).join(" ")

// A member is its name and the letters of its parameters. `own` lists those that node lacks.
const SUBJECTS = [
    { owner: "Array", type: "any[]", receivers: ["[3, 2, undefined, 7, 2]", "[]", "[[1, [2]], 10, 9]"],
        members: `push:vv pop: shift: unshift:vv splice:iivv reverse: fill:vii copyWithin:iii sort:c slice:ii concat:av flat:i
            toReversed: toSorted:c join:s toString: at:i indexOf:vi lastIndexOf:vi includes:vi keys: values: entries:
            ${each("forEach map flatMap filter some every find findIndex findLast findLastIndex", "f")} reduce:rv reduceRight:rv
            hasOwnProperty:p valueOf:`,
        own: "get:w set:wv insertAt:iv removeAt:i removeElement:v" },
    { owner: "String", type: "string", receivers: ['"7ab null,7 b "', '""'],
        members: `${each("charAt charCodeAt codePointAt at", "i")} ${each("indexOf lastIndexOf includes startsWith endsWith split", "si")}
            localeCompare:s ${each("slice substring substr", "ii")} ${each("trim trimStart trimEnd toUpperCase toLowerCase toString valueOf", "")}
            concat:ss repeat:k padStart:ks padEnd:ks replace:ss replaceAll:ss hasOwnProperty:p`,
        own: "compare:s isEmpty:" },
    { owner: "Number", type: "number", receivers: ["255", "-1.625", "NaN"],
        members: `${each("toString toFixed toExponential toPrecision", "k")} valueOf:` },
    { owner: "Boolean", type: "boolean", receivers: ["true"], members: "toString: valueOf:" },
    { owner: "Object", type: "{ x: number }", receivers: ["{ x: 1 }", "new Point()"], members: "hasOwnProperty:p toString: valueOf:" },
    { owner: "Function", type: "Function", receivers: ["(x: any, y: any) => [x, y]"], members: "call:vvv apply:va bind:vv" },
    { owner: "Map", type: "Map<any, any>", receivers: ['new Map<any, any>([[2, 1], ["b", 3]])'],
        members: "get:v set:vv has:v delete:v clear: forEach:f keys: values: entries: toString:" },
    { owner: "Set", type: "Set<any>", receivers: ['new Set<any>([2, "b"])'],
        members: "add:v has:v delete:v clear: forEach:f keys: values: entries: toString:" },
    { owner: "Buffer", type: "Buffer", receivers: ['Buffer.fromHex("0102036162")'], members: "",
        own: `getUint8:w setUint8:ww getNumber:Fw setNumber:Fww isReadOnly: fill:www shift:www rotate:www write:wb packAt:wPN slice:ww
            concat:b chunked:F indexOf:b equals:b hash:F unpack:Pw toArray:F toHex: toBase64:` },

    { space: "Array", members: "isArray:v of:vv from:of" },
    { space: "String", members: "fromCharCode:kk fromCodePoint:kk" },
    { space: "Number", members: `parseFloat:s parseInt:su ${each("isNaN isFinite isInteger isSafeInteger", "v")}` },
    { space: "Object", members: "keys:o values:o entries:o fromEntries:e assign:aa hasOwn:op is:vv freeze:v" },
    { space: "JSON", members: "stringify:ohi parse:jh" },
    { space: "Math", members: `${each(`abs floor ceil trunc round sqrt cbrt exp expm1 log log1p log2 log10 sin cos tan asin acos atan sinh cosh tanh
            asinh acosh atanh fround clz32 sign`.replace(/\s+/g, " "), "n")} imul:ni pow:ni atan2:ni min:nin max:nin hypot:nin`,
        own: "idiv:ki clamp:nin constrain:nin map:nikik roundWithPrecision:ni isin:i icos:i" },
]

// Random, for the block editor, or a listed difference from node.
const LEFT_OUT = /^_|^random|^size$|^Buffer\.toString$/

const PRELUDE = `
class Point { x = 1 }
function show(value: any): string {
    if (Array.isArray(value)) return "[" + value.map(show).join() + "]"
    if (typeof value === "function") return "gives " + show(value(8))
    if (typeof value === "number") return Object.is(value, -0) ? "-0" : Number.isInteger(value) ? "" + value : value.toPrecision(12)
    if (value instanceof Map || value instanceof Set || (value && value.next)) return show(Array.from(value as any))
    return "" + JSON.stringify(value)
}
function row(title: string, receivers: () => any[], choices: () => any[][], rows: number, calls: ((r: any, a: any[]) => any)[]) {
    for (const call of calls) {
        let line = title
        for (let which = 0; which < receivers().length; which++) {
            for (let n = 0; n < rows; n++) {
                const receiver = receivers()[which], values = choices().map((all, place) => all[(n + place * (n >> 3)) % all.length])
                try { line += " | " + show(call(receiver, values)) } catch (error) { line += " | " + error.name }
                if (typeof receiver === "object") line += " " + show(receiver)
            }
        }
        console.log(line)
    }
}`

/** The counts of arguments that each member's declarations accept, by "Owner.member" and "space::member". */
function readDeclarations() {
    const accepted = new Map()
    const note = (name, { parameters }) => {
        const least = parameters.filter(p => !p.questionToken && !p.initializer && !p.dotDotDotToken).length
        const most = parameters.some(p => p.dotDotDotToken) ? Infinity : parameters.length
        accepted.set(name, [...accepted.get(name) ?? [], count => count >= least && count <= most])
    }
    const visit = node => {
        const owner = node.parent?.name?.text
        if (ts.isMethodSignature(node) || ts.isMethodDeclaration(node))
            for (const name of owner === "KeyTable" ? ["Map", "Set"] : [owner]) note(`${name}.${node.name.text}`, node)
        else if (ts.isFunctionDeclaration(node) && ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Export)
            note(`${node.parent.parent.name.text}::${node.name.text}`, node)
        ts.forEachChild(node, visit)
    }
    for (const file of fs.readdirSync("runtime/lib"))
        visit(ts.createSourceFile(file, fs.readFileSync(path.join("runtime/lib", file), "utf8"), ts.ScriptTarget.Latest, true))
    return accepted
}

const accepted = readDeclarations()
const prefixOf = subject => subject.space ? `${subject.space}::` : `${subject.owner}.`
const membersOf = text => (text ?? "").split(/\s+/).filter(Boolean).map(member => member.split(":"))

// Without these arguments the call is a TypeError in node, and a panic here.
const NEEDED = "afroebPN"

/** One statement for each count of arguments, up to one more than the member takes. */
function statementsFor(subject, name, letters) {
    const statements = []
    const isNeeded = (letter, place) => NEEDED.includes(letter) && (place === 0 || subject.owner === "Buffer")
    const fewest = [...letters].findLastIndex(isNeeded) + 1
    for (let count = fewest; count <= letters.length + 1; count++) {
        const kinds = [...(letters + "u").slice(0, count)]
        const call = `.${name}(${kinds.map((_, place) => `a[${place}]`).join(", ")})`
        const isTyped = accepted.get(prefixOf(subject) + name)?.some(accepts => accepts(count))
        const ways = subject.space ? [isTyped && subject.space + call, `(${subject.space} as any)${call}`]
            : [isTyped && `(r as ${subject.type})${call}`, `r${call}`, `(r as { ${name}(...values: any[]): any })${call}`]
        if (["Array", "String", "Number"].includes(subject.space)) ways.push(`r${call}`)
        const receivers = subject.receivers ?? [ways.length > 2 ? subject.space : "0"]
        const rows = Math.max(1, ...kinds.map(kind => ARGUMENTS[kind].length)) * Math.min(Math.max(count, 1), 2)
        const choices = kinds.map(kind => `[${ARGUMENTS[kind].join(", ")}]`).join(", ")
        statements.push(`row("${prefixOf(subject)}${name}/${count}", () => [${receivers.join(", ")}], () => [${choices}], ${rows}, ` +
            `[${ways.filter(Boolean).map(way => `(r, a) => ${way}`).join(", ")}])`)
    }
    return statements
}

function programFor(list) {
    const statements = SUBJECTS.flatMap(subject => membersOf(subject[list]).flatMap(([name, letters]) => statementsFor(subject, name, letters)))
    return [PRELUDE, ...statements, ""].join("\n")
}

function linesFromNode(program) {
    // Older versions of node lack these two.
    Array.prototype.toReversed ??= function () { return this.slice().reverse() }
    Array.prototype.toSorted ??= function (compare) { return this.slice().sort(compare) }
    const lines = [], { outputText } = ts.transpileModule(program, { compilerOptions: { target: ts.ScriptTarget.ES2022 } })
    new Function("console", outputText)({ log: line => lines.push(line) })
    return lines
}

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "thumbc-"))

function linesFromThumbc(program, options) {
    const file = path.join(folder, "members.ts")
    fs.writeFileSync(file, program)
    const run = attempt(THUMBC, ["run", file, "--board", "mps2-an386", ...options])
    const lines = run.stdout.trimEnd().split("\n")
    return run.status === 0 ? lines : [...lines, `it stopped: ${run.stderr}`]
}

function report(name, found, expected) {
    const wrong = expected.map((line, i) => [line, found[i]]).filter(([line, other]) => other !== undefined && line !== other)
    if (found.length === expected.length && wrong.length === 0) return console.log(`ok ${name}: ${found.length} kinds of call`)
    console.log(`FAIL ${name}: ${found.at(-1)}`)
    for (const [line, other] of wrong) console.log(`  expected ${line}\n     found ${other}`)
    process.exitCode = 1
}

for (const subject of SUBJECTS) {
    const listed = membersOf(`${subject.members} ${subject.own ?? ""}`).map(([name]) => name)
    for (const declared of accepted.keys()) {
        if (!declared.startsWith(prefixOf(subject))) continue
        const name = declared.slice(prefixOf(subject).length)
        assert(listed.includes(name) || LEFT_OUT.test(name) || LEFT_OUT.test(declared), `the table lacks ${declared}`)
    }
}

const standard = programFor("members"), own = programFor("own")
report("the standard members", linesFromThumbc(standard, []), linesFromNode(standard))

const found = linesFromThumbc(own, [])
const titleOf = line => line.split(" ")[0]
const firstOfTitle = line => line.startsWith("it stopped") ? "" : found.find(other => titleOf(other) === titleOf(line))
report("MakeCode's members", found, found.map(firstOfTitle))
fs.rmSync(folder, { recursive: true })
