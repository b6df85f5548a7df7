// Projects: which files take part and in what order, their assets, and what is said when one is broken.
const assert = require("assert")
const fs = require("fs")
const { test } = require("../harness")
const { assertHolds, folderWith } = require("../cli/command")

const say = word => `console.log("${word}")\n`
const printed = (folder, ...words) => folder.thumbc(0, "run", ...words).stdout.trim().split("\n").join(" ")
const refusal = (files, ...words) => folderWith(files).thumbc(1, "check", ".", ...words).stderr

// The files of a package whose one source prints its name.
const filesOf = (name, config) => ({
    "pxt.json": JSON.stringify({ name, files: ["code.ts"], ...config }),
    "code.ts": say(name),
})
const inFolder = (folder, files) => Object.fromEntries(Object.entries(files).map(([n, text]) => [`${folder}/${n}`, text]))
const packageAt = (folder, config) => inFolder(folder, filesOf(folder.split("/").at(-1), config))

// A made-up target, so that the order of its packages shows.
const targetAt = (folder, id) => ({
    [`${folder}/built/target.json`]: {
        id,
        tsprj: { config: { files: ["main.ts"], dependencies: { core: "*" } } },
        bundledpkgs: {
            "core": filesOf(`${id}-core`),
            "core---nrf52": filesOf("core---nrf52"),
            "device": filesOf("device", { dependencies: { core: "*", hw: "*", screen: "file:../screen" } }),
            "hw": filesOf("hw"),
            "hw---n3": filesOf("hw---n3", { dependencies: { "core---nrf52": "*" }, cppDependencies: { a: "*" } }),
            "screen": filesOf("screen", { dependencies: { core: "*" } }),
        },
    },
    [`${folder}/built/sim.js`]: `FONT_DATA = [${Array(95 * 5).fill(0)}]; beepData = "0"`,
})

test("files go in listed order, once each, with main.ts last", () => {
    const files = ["main.ts", "z.ts", "README.md", "main.blocks", "lib/a.ts", "z.ts"]
    const folder = folderWith({
        "pxt.json": { files, testFiles: ["test.ts"] },
        "main.ts": say("main"), "z.ts": say("z"), "lib/a.ts": say("a"), "test.ts": say("test"),
    })
    for (const input of [".", "pxt.json", folder.path() + "/"]) assert.strictEqual(printed(folder, input), "z a test main")
})

test("a tutorial's _onCodeStop.ts follows main.ts", () => {
    const folder = folderWith({
        "pxt.json": { files: ["_onCodeStop.ts", "main.ts"] }, "main.ts": say("main"), "_onCodeStop.ts": say("stop"),
    })
    assert.strictEqual(printed(folder, "."), "main stop")
})

test("a native that a package lacks is traced to the program's line", () => {
    const folder = folderWith({
        "pxt.json": { files: ["main.ts"], dependencies: { motor: "file:motor" } },
        "main.ts": "console.log(1)\nfunction go() {\n    drive()\n}\ngo()\n",
        "motor/pxt.json": { name: "motor", files: ["motor.ts"] },
        "motor/motor.ts": "//% shim=motor::spin\ndeclare function spin(): void\nfunction turn() { spin() }\nfunction drive() { turn() }\n",
    })
    assertHolds(folder.thumbc(1, "check", ".").stderr, "no native 'motor::spin'", /reaches it from \S*main.ts:3/)
})

test("a resource may be only an icon", () => {
    const folder = folderWith({
        "pxt.json": { files: ["art.jres", "main.ts"] }, "art.jres": { speed: { icon: "data:image/png;base64," } },
        "main.ts": "//% jres\nconst speed = [7]\nconsole.log(speed[0])\n",
    })
    assert.strictEqual(printed(folder, "."), "7")
})

test("a project that is only Python or blocks is refused, with the way out", () => {
    const blocks = '<xml><block type="pxt-on-start"><statement name="HANDLER"></statement></block></xml>'
    const python = { "main.py": "print(1)\n" }
    for (const files of [python, { ...python, "main.ts": "\n" }, { "main.blocks": blocks, "main.ts": " " }])
        assertHolds(refusal({ "pxt.json": { files: Object.keys(files) }, ...files }), "not compiled", "switch to JavaScript")
    assertHolds(refusal({ "pxt.json": { files: ["main.ts", "main.py"] }, ...python }), "only in main.py")
    const fresh = { "main.blocks": '<xml><block type="pxt-on-start"/></xml>', "main.py": "\n", "main.ts": "" }
    folderWith({ "pxt.json": { files: Object.keys(fresh) }, ...fresh }).thumbc(0, "check", ".")
})

test("a loose file that fails points at the pxt.json beside it", () => {
    const folder = folderWith({ "game/pxt.json": { files: ["a.ts", "main.ts"] }, "game/a.ts": "let a = 1\n", "game/main.ts": "a++\n" })
    assertHolds(folder.thumbc(1, "build", "game/main.ts").stderr, "'game/pxt.json' was not read", "name its folder: 'game'")
    assert.strictEqual(folder.thumbc(0, "check", "game/a.ts").stderr, "")
})

test("only the project's own tests and their dependencies take part", () => {
    const tested = { testFiles: ["test.ts"], testDependencies: { rig: "file:../rig", absent: "*" } }
    const folder = folderWith({
        ...targetAt("node_modules/pxt-microbit", "microbit"),
        ...packageAt("driver", { dependencies: { core: "*" }, ...tested }), "driver/test.ts": say("test"),
        ...packageAt("rig"),
        ...packageAt("game", { dependencies: { driver: "file:../driver" }, supportedTargets: ["microbit"] }),
    })
    assert.strictEqual(printed(folder, "driver"), "microbit-core rig driver test")
    assert.strictEqual(printed(folder, "game"), "microbit-core driver game")
    assert.strictEqual(folder.thumbc(0, "check", "driver").stderr, "")
})

test("dependencies come first: depth-first, by native dependencies, then by name", () => {
    const folder = folderWith({
        ...packageAt("game", { dependencies: { b: "file:../b", a: "github:someone/a#v1.2.3", z: "file:../z", shared: "github:someone/shared" } }),
        ...packageAt("game/pxt_modules/a", { dependencies: { shared: "github:someone/shared" } }),
        ...packageAt("game/pxt_modules/shared"),
        ...packageAt("b", { dependencies: { shared: "*" } }),
        ...packageAt("z", { cppDependencies: { one: "*" } }),
    })
    assert.strictEqual(printed(folder, "game"), "z shared a b game")
})

test("fileDependencies choose files", () => {
    const conditions = { a: "near", b: "far", c: "!far", d: "near && far", e: "far || near && !far", f: "target:arcade" }
    const named = value => Object.fromEntries(Object.keys(conditions).map(name => [name + ".ts", value(name)]))
    const folder = folderWith({
        "pxt.json": {
            files: Object.keys(named(say)),
            fileDependencies: named(name => conditions[name]),
            dependencies: { near: "file:near" },
        },
        ...named(say),
        ...packageAt("near"),
    })
    assert.strictEqual(printed(folder, "."), "near a c e")
})

test("a variant replaces its package, and hw means hw---n3", () => {
    const folder = folderWith({
        ...targetAt("node_modules/pxt-arcade", "arcade"),
        ...packageAt("games/game", { dependencies: { device: "*" } }),
    })
    assert.strictEqual(printed(folder, "games/game"), "core---nrf52 hw---n3 screen device game")
    assertHolds(folder.thumbc(1, "check", "games/game", "--board", "microbit-v1").stderr, "cannot run on microbit-v1")
})

test("the project says which target it is for", () => {
    const folder = folderWith({
        ...targetAt("node_modules/pxt-arcade", "arcade"),
        ...targetAt("node_modules/pxt-microbit", "microbit"),
        ...packageAt("a", { dependencies: { core: "*" }, supportedTargets: ["arcade"] }),
        ...packageAt("b", { dependencies: { core: "*" }, targetVersions: { targetId: "microbit" } }),
        ...packageAt("c", { dependencies: { core: "*" } }),
    })
    assert.deepStrictEqual(["a", "b", "c"].map(name => printed(folder, name)), ["arcade-core a", "microbit-core b", "microbit-core c"])
    assert.strictEqual(printed(folder, "c", "--makecode", "node_modules/pxt-arcade"), "arcade-core c")
    assertHolds(folder.thumbc(1, "check", "b", "--makecode", "node_modules/pxt-arcade").stderr, "is for pxt-microbit")
})

test("a bare file gets a new project's packages with --makecode, or if it uses their names", () => {
    const folder = folderWith({ ...targetAt("node_modules/pxt-microbit", "microbit"), "a.ts": say("a") })
    assert.strictEqual(printed(folder, "a.ts"), "a")
    assert.strictEqual(printed(folder, "a.ts", "--makecode", "node_modules/pxt-microbit"), "microbit-core a")
    fs.rmSync(folder.path("node_modules"), { recursive: true })
    fs.symlinkSync(process.env.NODE_PATH, folder.path("node_modules"))
    for (const [program, output] of [
        ["game.addScore(2)\nbasic.clearScreen()\nconsole.log(game.score())", "2"],
        ["music.setVolume(7)\nconsole.log(img`1 2`.width)", "2"],
        ["game.onUpdate(() => {})\nconsole.log(game.currentScene().allSprites.length)", "0"],
    ]) {
        folder.write("a.ts", program)
        assert.strictEqual(folder.thumbc(0, "run", "a.ts", "--for", 2000).stdout.trim(), output)
    }
    folder.write("a.ts", "console.log(info)")
    assert.doesNotMatch(folder.thumbc(1, "check", "a.ts").stderr, /make it one for/)
})

test("a bare file sees the real core, radio and microphone", () => {
    const folder = folderWith({ "a.ts": "basic.showIcon(IconNames.Heart)\nradio.setGroup(1)\ninput.soundLevel()\n" })
    folder.thumbc(0, "check", "a.ts", "--makecode", `${process.env.NODE_PATH}/pxt-microbit`)
    assertHolds(folder.thumbc(1, "check", "a.ts").stderr, "npm install --ignore-scripts pxt-microbit")
})

test("assets are read from .jres files", () => {
    const folder = folderWith({
        "pxt.json": { files: ["main.ts", "art.jres"] },
        "art.jres": { "*": { namespace: "art" }, a: "AQID", b: { data: "FF00", dataEncoding: "hex" }, c: { id: "art.d", data: "/w==" } },
        "main.ts": `namespace art {\n${[..."abd"].map(n => `//% jres\nexport const ${n} = hex\`\`\n`).join("")}}
            console.log([art.a, art.b, art.d].map(buffer => buffer.toHex()).join(" "))`,
    })
    assert.strictEqual(printed(folder, "."), "010203 ff00 ff")
    folder.write("art.jres", { "*": { namespace: "art" }, a: "A?", b: "", d: "" })
    assertHolds(folder.thumbc(1, "check", ".").stderr, "art.jres:5:10: error: the data of 'art.a' cannot be read as base64")
})

test("imports are followed, and each file runs once, after what it imports", () => {
    const folder = folderWith({
        "main.ts": 'import { b } from "./lib/b"\nimport { a } from "./a.js"\nconsole.log(a + b)\n',
        "a.ts": say("a") + "export const a = 1\n",
        "lib/b.ts": 'import { a } from "../a"\n' + say("b") + "export const b = a + 1\n",
        "wrong.ts": 'import { a } from "./absent"\nimport { b } from "fs"\n',
    })
    assert.strictEqual(printed(folder, "main.ts"), "a b 3")
    assert.strictEqual(printed(folder, "main.ts", "a.ts", "./lib/b.ts"), "a b 3")
    assertHolds(folder.thumbc(1, "check", "wrong.ts").stderr, "wrong.ts:1:19: error: cannot find the module './absent'",
        "wrong.ts:2:19: error: cannot import 'fs'")
})

for (const [name, config, ...pieces] of [
    ["broken JSON", '{\n  "files": ["a.ts",]\n}', "pxt.json:2:20: error: broken JSON"],
    ["a zero byte in JSON", '{"files": [], "a": 5\0}', "pxt.json:1:21: error: broken JSON: it holds a zero byte"],
    ["an empty pxt.json", "", "pxt.json:1:1: error: broken JSON"],
    ["JSON that is no object", "[]", "expected a JSON object"],
    ["JSON nested without end", "[".repeat(100000), "broken JSON"],
    ["no list of files", "{}", 'pxt.json has no "files"'],
    ["files of the wrong kind", '{"files": "a.ts"}', 'pxt.json:1:11: error: "files" must be an array of strings'],
    ["a file that is no name", '{"files": [3]}', '"files" may hold only strings'],
    ["a missing file", '{"files": [\n  "gone.ts"]}', "pxt.json:2:3: error: cannot read 'gone.ts'"],
    ["a wrong colour", '{"files": [], "palette": ["#12345"]}', "pxt.json:1:27: error: a colour of the palette"],
    ["a missing local package", { files: [], dependencies: { a: "file:../gone" } }, "pxt.json:4:9: error: cannot find the package 'a'"],
    ["a package that was not downloaded", { files: [], dependencies: { a: "github:o/a" } }, "a copy of it in 'pxt_modules/a'", "github:o/a"],
    ["no Arcade", { files: [], dependencies: { device: "*" } }, "npm install --ignore-scripts pxt-arcade@4.1.2"],
    ["no micro:bit", { files: [], dependencies: { core: "*", radio: "*" } }, "npm install --ignore-scripts pxt-microbit@9.1.1"],
])
    test(`${name} is named`, () => assertHolds(refusal({ "pxt.json": config }), ...pieces))

test("a cycle is named", () => {
    const files = {
        ...filesOf("game", { dependencies: { a: "file:a" } }),
        ...packageAt("a", { dependencies: { b: "file:../b" } }),
    }
    assertHolds(refusal({ ...files, ...packageAt("b", { dependencies: { a: "file:../a" } }) }), "b/pxt.json:1:", "a -> b -> a")
    assertHolds(refusal({ ...files, ...packageAt("b", { dependencies: { game: "file:.." } }) }), "game -> a -> b -> game")
})

test("a wrong target is named", () => {
    const project = filesOf("game", { dependencies: { absent: "*" } })
    const lacking = folderWith({ ...project, ...targetAt("t", "arcade") })
    assertHolds(lacking.thumbc(0, "check", ".", "--makecode", "t").stderr, "warning: pxt-arcade has no package 'absent'")
    assertHolds(refusal({ ...project, ...targetAt("t", "ev3") }, "--makecode", "t"), "only pxt-arcade and pxt-microbit")
    assertHolds(refusal(project, "--makecode", "pxt-arcade"), "has no built/target.json", "npm install")
    const cutShort = fs.readFileSync(`${process.env.NODE_PATH}/pxt-arcade/built/target.json`).subarray(0, 50000)
    assertHolds(refusal({ ...project, "t/built/target.json": cutShort }, "--makecode", "t"), "is damaged")
})
