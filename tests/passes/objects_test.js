// Random programs about objects print what they print under node: constructors that leak, throw and call overrides,
// globals used early, unread members, short-lived instances and literals of mixed use. SEEDS=FIRST,COUNT picks others.
const assert = require("assert")
const fs = require("fs")
const typescript = require("typescript")
const { scratchPath, test } = require("../harness")
const { THUMBC, attempt } = require("../processes")

const CLASSES = 3, ROUTINES = 4, GLOBALS = 4, KEYS = ["a", "b", "c", "d"]

function generate(seed) {
    let state = seed * 7919 + 1, names = 0
    const below = limit => (state = state * 48271 % 2147483647) % limit
    const pick = list => list[below(list.length)]
    const several = (count, make, separator = "\n") => Array.from({ length: count }, (_, i) => make(i)).join(separator)
    // Each program uses only some of the forms, or nothing could ever be proved.
    const choose = (salt, forms) => {
        const allowed = forms.filter((form, i) => form && (i == 0 || Math.imul(seed + 1, 2654435761) >>> (i + salt) % 29 & 1))
        return pick(allowed)()
    }
    const field = ([name, depth]) => `${name}.f${below(depth + 1)}${below(2)}`
    const condition = () => `flip()`

    // A routine calls only those below its own level.
    function number(scope) {
        return choose(0, [
            () => pick(["1", "2", "7", "0.5", ...scope.numbers]),
            () => field(pick(scope.objects)),
            () => `g${below(GLOBALS)}`,
            () => `(${field(pick(scope.objects))} + ${pick(["1", ...scope.numbers])})`,
            scope.level && (() => `${pick(scope.objects)[0]}.m${below(scope.level)}(${pick(["3", ...scope.numbers])}, 4)`),
            scope.level && (() => `h${below(scope.level)}(${pick(scope.objects)[0]}, 5, ${pick(["6", ...scope.numbers])})`),
        ])
    }

    const literal = scope => `{ ${[...new Set([pick(KEYS), pick(KEYS), pick(KEYS)])].slice(below(3)).map(key => `${key}: ${number(scope)}`)} }`

    function recordStatement(scope) {
        const record = pick(scope.records)
        return choose(5, [
            () => `console.log("" + ${record}.${pick(KEYS)})`,
            () => `${record}.${pick(KEYS)} = ${number(scope)}`,
            () => `${record} = ${literal(scope)}`,
            () => `${record} = ${pick(scope.records)}`,
            () => pick([`console.log(Object.keys(${record}).join())`, `console.log("" + ("b" in ${record}))`, `delete ${record}.c`,
                `console.log(JSON.stringify(${record}))`, `${record} = { ...${record} }`, `${record}[flip() ? "a" : "d"] = 8`,
                `console.log("" + ${record}[flip() ? "a" : "d"])`]),
        ])
    }

    function declaration(scope) {
        const name = "v" + names++, depth = below(CLASSES)
        if (scope.level < ROUTINES || !scope.constructs || below(2)) {
            const text = `let ${name}: any = ${literal(scope)}`
            scope.records = [...scope.records, name]
            return text
        }
        const text = `const ${name} = new K${depth}(${number(scope)})`
        scope.objects = [...scope.objects, [name, depth]]
        return text
    }

    function block(outer, count) {
        const scope = { ...outer, nesting: outer.nesting + 1 }
        const inner = () => block(scope, 1 + below(2))
        const nests = scope.nesting < 3
        return several(count, () => choose(11, [
            () => pick([() => `${field(pick(scope.objects))} = ${number(scope)}`, () => `console.log("" + ${number(scope)})`,
                () => declaration(scope), () => recordStatement(scope)])(),
            () => `g${below(GLOBALS)} = ${number(scope)}`,
            () => `last = ${pick(scope.objects)[0]}`,
            () => `if (last) console.log("" + ${field(["last", 0])})`,
            () => `if (flip() && flip() && flip()) throw "thrown"`,
            () => `void ${number(scope)}`,
            nests && (() => `if (${condition()}) { ${inner()} } else { ${inner()} }`),
            nests && (() => `for (let i = 0; i < 2; i++) { ${inner()} }`),
            nests && (() => `try { ${inner()} } catch (e) { ${inner()} }`),
            nests && (() => `{ const run = () => { ${inner()} }; run() }`),
        ]) + ";")
    }

    const scopeOf = (level, object, ...numbers) => ({ level, objects: [object], numbers, records: ["shared"], nesting: 0 })
    const routine = scope => `{ ${block(scope, below(3))}\nreturn ${number(scope)} }`
    const classes = several(CLASSES, depth => `class K${depth} ${depth ? "extends K" + (depth - 1) : ""} {
        ${several(2, i => `f${depth}${i}: number${below(3) ? " = " + pick(["1", "2.5"]) : ""}`)}
        constructor(p: number) {
            ${depth ? "super(p + 1);" : ""} ${block(scopeOf(ROUTINES, ["this", depth], "p"), below(3))}
            ${several(2, i => below(6) ? `this.f${depth}${i} = p` : "")}
        }
        ${several(ROUTINES, level => depth && below(2) ? "" :
            `m${level}(p: number, q: number): number ${routine(scopeOf(level, ["this", depth], "p", "q"))}`)}
    }`)
    const steps = several(GLOBALS, i => `var g${i}: number = ${pick(["1", "2.5", "turns"])}
        try { const own = new K${below(CLASSES)}(${i});
            ${block({ ...scopeOf(ROUTINES, ["own", 0]), constructs: true }, 3)} } catch (e) { console.log(e) }`)
    return `var turns = 1, last: K0, shared: any = { a: 1, b: 2 }
        function flip() { return ((turns = turns * 5 % 1021) & 4) > 0 }
        ${classes}
        ${several(ROUTINES, level => `function h${level}(o: K0, p: number, q: number): number ${routine(scopeOf(level, ["o", 0], "p", "q"))}`)}
        ${steps}\n`
}

const [first, count] = (process.env.SEEDS || "0,25").split(",").map(Number)
for (let seed = first; seed < first + count; seed++) {
    test(`random objects, seed ${seed}`, () => {
        const source = generate(seed), file = scratchPath(".ts")
        let expected = ""
        new Function("console", typescript.transpile(source, { target: "es2020" }))({ log: line => (expected += line + "\n") })
        fs.writeFileSync(file, source)
        const options = seed % 2 ? ["--assert-facts"] : []
        const { stdout, stderr } = attempt(THUMBC, ["run", file, "--verify", ...options])
        assert(stdout === expected, `${stderr}\n${source}`)
    })
}
