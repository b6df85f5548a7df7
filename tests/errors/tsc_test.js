// Holds the cases here and in tests/types to the npm typescript package: it must find errors on exactly the lines
// that expect one. A case that differs says how in its first line, and then why:
//
//     // tsc refuses no line: an instance's layout is fixed.
//     // tsc refuses lines 3, 6: MakeCode's TypeScript 2.6 accepts them.
const assert = require("assert")
const fs = require("fs")
const path = require("path")
const ts = require("typescript")
const { scratchPath, test } = require("../harness")

const cases = [__dirname, path.join(__dirname, "../types")].flatMap(folder =>
    fs.readdirSync(folder).filter(file => file.endsWith(".ts")).map(file => path.join(folder, file)))

const environment = scratchPath(".d.ts")
fs.writeFileSync(environment, "declare const console: { log(...values: any[]): void }")
const program = ts.createProgram([environment, ...cases], {
    target: ts.ScriptTarget.ES2022,
    lib: ["lib.es2022.d.ts"],
    types: [],
    moduleDetection: ts.ModuleDetectionKind.Force,
    useDefineForClassFields: false,
})

function refusedLines(source) {
    const diagnostics = [...program.getSyntacticDiagnostics(source), ...program.getSemanticDiagnostics(source)]
    const lines = diagnostics.map(diagnostic => source.getLineAndCharacterOfPosition(diagnostic.start).line + 1)
    return [...new Set(lines)].sort((a, b) => a - b)
}

function agrees(file) {
    const source = program.getSourceFile(file)
    const expected = source.text.split("\n").flatMap((line, index) => line.includes("// error:") ? [index + 1] : [])
    if (!source.text.startsWith("// tsc")) return refusedLines(source).join() === expected.join()
    const stated = /^\/\/ tsc refuses (?:no line|lines? ([\d, ]+)): \S/.exec(source.text)
    const lines = stated?.[1]?.replaceAll(" ", "") ?? ""
    return stated && lines !== expected.join() && lines === refusedLines(source).join()
}

test("tsc refuses the same lines", () => {
    const differing = cases.filter(file => !agrees(file))
    assert.deepStrictEqual(differing.map(file => `${path.basename(file)}: ${refusedLines(program.getSourceFile(file))}`), [])
})
