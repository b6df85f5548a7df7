// A quick batch of random programs. `make fuzz` runs a long one.
const assert = require("assert")
const { test } = require("../harness")
const { caseOfSeed, failuresOf } = require("./judge")
const { outcomeInNode, typeErrors } = require("./oracle")
const { indented } = require("./program")
const { Random } = require("./random")
const { THEMES } = require("./themes")

const { SANITIZED } = process.env
const drawn = Array.from({ length: SANITIZED ? 20 : 60 }, (_, index) => caseOfSeed(index + 1))
// The rare themes too.
for (const [theme] of SANITIZED ? [] : THEMES) {
    const source = indented(theme(new Random(1)))
    drawn.push({ name: theme.name, source, options: "", outcome: outcomeInNode(source) })
}
const cases = drawn.filter(({ outcome }) => !outcome.excuse)

test("node can judge most of the programs", () => assert.ok(cases.length > drawn.length * 0.75))

if (!SANITIZED) {
    test("tsc accepts the programs", () => {
        const errors = typeErrors([...drawn.map(({ source }) => source), "const wrong: number = 'text'"])
        assert.deepStrictEqual(errors.filter(error => !error.includes("wrong")), [])
        assert.strictEqual(errors.length, 1)
    })
}

test("a wrong result is noticed", () => {
    assert.strictEqual(failuresOf([{ ...cases[0], outcome: { printed: "something else\n" } }], []).length, 1)
})

const failures = failuresOf(cases, SANITIZED ? [] : ["--thorough"])
for (const { name } of cases) {
    const failure = failures.find(each => each.name === name)
    test(name, () => assert.ok(!failure, `${failure?.options}: ${failure?.report}`))
}
