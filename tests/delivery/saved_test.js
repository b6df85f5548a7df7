// The files that MakeCode's editor saves, as pxt writes them, and our own images as pxt reads them.
const assert = require("assert")
const fs = require("fs")
const { assertHolds, folderWith } = require("../cli/command")
const { test } = require("../harness")
const { openInEditor, saveHex, saveMkcd, savePng } = require("./editor")

const MICROBIT = ["--makecode", `${process.env.NODE_PATH}/pxt-microbit`], ARCADE = ["--makecode", `${process.env.NODE_PATH}/pxt-arcade`]
const config = (dependencies, files = ["main.ts"]) => JSON.stringify({ name: "saved", dependencies, files })
const files = {
    "pxt.json": config({ core: "*", radio: "*", microphone: "*" }, ["parts/word.ts", "main.ts", "README.md"]),
    "parts/word.ts": 'const word = "saved"\n',
    "main.ts": "console.log(word + 6 * 7)\n",
    "README.md": "é 🙂\n",
}

async function main() {
    const saved = {
        "a.mkcd": await saveMkcd(files, "microbit"),
        "a.png": await savePng(files, "microbit"),
        "small.png": await savePng(files, "microbit", 12),
        "a.hex": await saveHex(files),
    }
    for (const [name, bytes] of Object.entries(saved)) {
        test(`${name} compiles, and unpacks to the same files`, () => {
            const folder = folderWith({ [name]: bytes })
            assert.strictEqual(folder.thumbc(0, "run", name, "--recompile", ...MICROBIT).stdout.trim(), "saved42")
            folder.thumbc(0, "import", name, "-o", "out")
            for (const file of ["parts/word.ts", "main.ts", "README.md"]) assert.strictEqual(folder.read("out/" + file), files[file])
            folder.write("out/main.ts", "mine")
            assertHolds(folder.thumbc(1, "import", name, "-o", "out").stderr, "is there already, so nothing was written")
            assert.strictEqual(folder.read("out/main.ts"), "mine")
        })
        test(`${name} cut short is told so`, () => {
            const folder = folderWith({ [name]: bytes.slice(0, bytes.length * 0.6 | 0) })
            assertHolds(folder.thumbc(1, "check", name, ...MICROBIT).stderr, name, /damaged|cut short|not an Intel HEX|not as long/)
        })
    }

    test("building MakeCode's hex compiles it, and leaves it as it is", () => {
        const folder = folderWith({ "a.hex": saved["a.hex"] })
        folder.thumbc(0, "build", "a.hex", "--stats", "sizes.json", ...MICROBIT)
        const { image_bytes, saved_image_bytes } = folder.json("sizes.json")
        assert(saved_image_bytes > 5 * image_bytes && folder.read("a.hex") === saved["a.hex"])
        assert.strictEqual(folder.thumbc(0, "run", "a-thumbc.hex").stdout.trim(), "saved42")
    })

    for (const name of ["../escape.ts", "/tmp/escape.ts", "a/../../escape.ts", "..\\escape.ts"]) {
        const bytes = await saveMkcd({ ...files, [name]: "x" }, "microbit")
        test(`the name ${name} does not leave the folder`, () => {
            const folder = folderWith({ "a.mkcd": bytes })
            assertHolds(folder.thumbc(1, "import", "a.mkcd", "-o", "out").stderr, "escape.ts")
            assert.deepStrictEqual(folder.list(), ["a.mkcd"])
        })
    }

    const foreign = await saveMkcd(files, "minecraft")
    test("a file that is not ours to compile says what it is", () => {
        const folder = folderWith({ "a.mkcd": foreign, "games.png": fs.readFileSync("docs/games.png"), "a.ts": "console.log(1)" })
        assertHolds(folder.thumbc(1, "check", "a.mkcd").stderr, 'saved by MakeCode for "minecraft"')
        assertHolds(folder.thumbc(1, "check", "games.png").stderr, "games.png", "only a picture")
        folder.thumbc(0, "build", "a.ts")
        assertHolds(folder.thumbc(1, "import", "a.hex").stderr, "holds no source")
    })

    test("what a file expands to is limited", () => {
        const folder = folderWith({})
        folder.shell(0, "head -c 40000000 /dev/zero | xz --format=lzma -0 > a.mkcd")
        assertHolds(folder.thumbc(1, "check", "a.mkcd").stderr, "32 MB")
    })

    const game = { "pxt.json": config({ device: "*" }), "main.ts": 'console.log("game")\n' }
    for (const [project, output, ...words] of [
        [files, "a.hex", ...MICROBIT],
        [files, "a.hex", "--board", "microbit-v1", ...MICROBIT],
        [files, "a.hex", "--universal", ...MICROBIT],
        [game, "a.uf2", "--board", "meowbit", ...ARCADE],
        [game, "a.uf2", "--board", "pybadge", ...ARCADE],
    ]) {
        await test(`the editor opens ${output} ${words.slice(0, -2).join(" ")}, whose source takes no flash`, async () => {
            const folder = folderWith(project), bare = "bare" + output.slice(1)
            folder.thumbc(0, "build", ".", "-o", output, ...words)
            const opened = await openInEditor(folder.bytes(output))
            for (const name in project) assert(name === "pxt.json" || opened[name] === project[name], name)
            folder.thumbc(0, "build", ".", "-o", bare, "--no-source", ...words)
            await assert.rejects(openInEditor(folder.bytes(bare)), /doesn't contain source/)
            for (const file of [output, bare]) folder.thumbc(0, "build", file, "-o", file + ".bin")
            assert(folder.bytes(output + ".bin").equals(folder.bytes(bare + ".bin")))
        })
    }
}

main()
