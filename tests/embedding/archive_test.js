// libthumbc.a as its users get it: its names, and the example in docs/embedding.md.
const assert = require("assert")
const fs = require("fs")
const path = require("path")
const { folderWith } = require("../cli/command")
const { test } = require("../harness")
const { succeed } = require("../processes")

const archive = path.resolve("build/libthumbc.a")

test("every exported name has the prefix", () => {
    const names = succeed("nm", ["--defined-only", "--extern-only", "--just-symbols", archive]).split("\n").filter(Boolean)
    assert(names.includes("thumbc_new"))
    assert.deepStrictEqual(names.filter(name => !name.startsWith("thumbc_")), [])
})

test("the example writes an image that runs", () => {
    const [, source, libraries] = fs.readFileSync("docs/embedding.md", "utf8").match(/```c\n([^]*?)```\s+cc .*\.a (.*)/)
    const folder = folderWith({ "example.c": source })
    folder.spawn(0, "cc", ["-I" + process.cwd(), "example.c", archive, ...libraries.split(" ")])
    folder.shell(0, "./a.out > a.hex")
    assert.strictEqual(folder.thumbc(0, "run", "a.hex").stdout, "42\n")
})
