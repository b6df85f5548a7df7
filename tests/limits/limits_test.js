// Below the stated limits large programs compile and run; past them, the refusal names the limit.
// Ordinary files, as editors save them, give the same image as clean ones.
const assert = require("assert")
const fs = require("fs")
const { scratchPath, test } = require("../harness")
const { THUMBC, attempt } = require("../processes")
const { programs, repeated } = require("./programs")

// The sanitizers reserve terabytes of address space, and the emulator a gigabyte.
const memoryCap = process.env.OUT === "build" ? ["--as=" + 2 ** 31] : []

function thumbc(command, source, ...options) {
    const file = scratchPath(".ts")
    fs.writeFileSync(file, source)
    const words = ["--cpu=120", ...memoryCap, THUMBC, command, file, ...options]
    return attempt("prlimit", words)
}

function assertRefused(source, message) {
    const { status, stderr } = thumbc("build", source, "-o", scratchPath(".hex"))
    assert.match(stderr, message)
    assert.strictEqual(status, 1)
    assert(stderr.length < 20000, "the message is too long to read")
}

for (const [name, [size, make]] of Object.entries(programs)) {
    test(`${size} ${name}`, () => {
        const source = make(size)
        let expected = ""
        new Function("console", source)({ log: value => (expected += value + "\n") })
        const { stdout, stderr } = thumbc("run", source)
        assert.strictEqual(stdout + stderr.slice(0, 500), expected)
    })
}

const nestings = {
    parentheses: ["let a = ", "(", "1", ")"],
    arrays: ["let a = ", "[", "", "]"],
    objects: ["let a = ", "{a:", "1", "}"],
    blocks: ["", "{", "", "}"],
    arrows: ["let a = ", "() => ", "1", ""],
    templates: ["let a = ", "`${", "1", "}`"],
    negations: ["let a = ", "!", "1", ""],
    sums: ["let a = ", "", "1", " + 1"],
    calls: ["let a: any; ", "", "a", "()"],
    patterns: ["let ", "[", "a", "]"],
    types: ["let a: ", "Array<", "number", ">"],
    namespaces: ["namespace ", "a.", "a {}", ""],
    conditions: ["", "if (1) {} else ", "{}", ""],
}

for (const [name, [start, open, middle, close]] of Object.entries(nestings)) {
    test(`100000 nested ${name} are refused`, () => {
        assertRefused(start + open.repeat(1e5) + middle + close.repeat(1e5), /nested more than 2000 levels deep/)
    })
}

test("70000 classes are refused", () => {
    assertRefused(repeated(70000, i => `class C${i} { }; new C${i}()`), /more than 65000 classes/)
})

test("70000 names of members are refused", () => {
    assertRefused("let o: any\n" + repeated(70000, i => `o.m${i}()`), /more than 65000 different names/)
})

test("a literal that is larger than the flash is refused", () => {
    assertRefused(`console.log("${"x".repeat(2e6)}")`, /bytes too large for microbit-v2/)
})

test("256 parameters are refused", () => {
    assertRefused(`function f(${repeated(256, i => `p${i}?: number`, ", ")}) { }\nf()`, /at most 255 parameters/)
})

test("a call may have any number of arguments", () => {
    const source = `const f: any = (...all: number[]) => all.length + " " + all[299]\nconsole.log(f(${repeated(300, String, ", ")}))`
    assert.strictEqual(thumbc("run", source).stdout, "300 299\n")
})

test("a file of nothing but mistakes gets a short answer", () => {
    assertRefused("let = ) \u0001\n".repeat(1e5), /unexpected character U\+0001/)
})

// Ordinary files

const clean = [
    "// Größe: 名前",
    "function grüße(name: string) {",
    "    return `two",
    "lines ${name} \\",
    "é`",
    "}",
    "//% shim=TD_ID",
    "function same(n: number): number { return 0 }",
    "console.log(grüße('ö') + same(2) + hex`01",
    "02`.length)",
    "",
].join("\n")

function imageOf(source) {
    const output = scratchPath(".hex")
    assert.strictEqual(thumbc("build", source, "-o", output).status, 0)
    return fs.readFileSync(output, "utf8")
}

const savings = {
    "CRLF": text => text.replaceAll("\n", "\r\n"),
    "a byte-order mark": text => "\ufeff" + text,
    "tabs": text => text.replaceAll("    ", "\t"),
    "no last newline": text => text.trimEnd(),
}

for (const [name, save] of Object.entries(savings)) {
    test(`a file with ${name} gives the same image`, () => assert(imageOf(save(clean)) === imageOf(clean)))
    test(`a file with ${name} has its errors in the right column`, () => {
        assertRefused(save("let é = '😀' 1\nlet b = 'ü' 2\n"), /:1:13: error[^]*:2:13: error/)
    })
}
