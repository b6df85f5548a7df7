// The npm package, installed outside the checkout: its images against the native compiler's, its command and its API.
const assert = require("assert")
const fs = require("fs")
const path = require("path")
const { assertHolds, folderWith } = require("../cli/command")
const { savePng } = require("../delivery/editor")
const { extension, startServices } = require("../delivery/services")
const { randomProgram } = require("../fuzz/program")
const { test } = require("../harness")
const { THUMBC, succeed, succeedLater } = require("../processes")

const version = succeed(THUMBC, ["--version"]).trim().split(" ").at(-1)
const home = folderWith({ "package.json": { private: true, type: "module" } })
home.spawn(0, "npm", ["install", "--offline", "--no-audit", "--no-fund", path.resolve(`build/thumbc-${version}.tgz`)])
const COMMAND = home.path("node_modules/.bin/thumbc")

const within = folder => fs.readdirSync(folder).map(name => `${folder}/${name}`)
const isProgram = file => file.endsWith(".ts") || fs.existsSync(`${file}/pxt.json`)
const programs = ["examples", "examples/microbit", "tests/bench/programs", "tests/bench/arcade"].flatMap(within).filter(isProgram)

const makecode = name => ["--makecode", path.resolve(`build/node_modules/pxt-${name}`)]
const targetOf = program => (program.includes("microbit/") ? makecode("microbit") : program.endsWith(".ts") ? [] : makecode("arcade"))

// Each board is taken in turn, so that all are covered without building everything four times.
async function compareImages() {
    const boards = { program: ["microbit-v1", "microbit-v2"], game: ["microbit-v2", "stm32f401", "samd51"] }
    for (const [index, program] of programs.entries()) {
        const choices = program.endsWith(".ts") ? boards.program : boards.game, board = choices[index % choices.length]
        await test(`${program} has the native image on ${board}`, async () => {
            const ending = board.startsWith("microbit") ? "hex" : "uf2", [ours, native] = ["ours", "native"].map(name => home.path(`${name}.${ending}`))
            await Promise.all([[COMMAND, ours], [THUMBC, native]].map(([compiler, image]) =>
                succeedLater(compiler, ["build", program, "--board", board, "-o", image, ...targetOf(program)])))
            assert(fs.readFileSync(ours).equals(fs.readFileSync(native)))
        })
    }
}

// The two builds come from different C compilers, which evaluate a call's arguments in different orders.
async function compareRandomImages() {
    const names = Array.from({ length: Number(process.env.PROGRAMS ?? 16) }, (_, seed) => `seed_${seed}.ts`)
    const folder = folderWith(Object.fromEntries(names.map((name, seed) => [name, randomProgram(seed)])))
    await test("random programs have the native images", async () => {
        for (const [seed, name] of names.entries()) {
            const words = ["asm", folder.path(name), "--board", seed % 4 < 2 ? "microbit-v1" : "microbit-v2"]
            const [ours, native] = await Promise.all([COMMAND, THUMBC].map(compiler => succeedLater(compiler, words)))
            assert(ours.stdout === native.stdout, name)
        }
    })
}

function checkCommand() {
    test("the package has no install script and no native code", () => {
        assert.strictEqual(home.json("node_modules/thumbc/package.json").scripts, undefined)
        const files = fs.readdirSync(home.path("node_modules"), { recursive: true }).map(name => home.path(`node_modules/${name}`))
        const isNative = file => fs.statSync(file).isFile() && /^(.ELF|MZ)/s.test(fs.readFileSync(file, "latin1"))
        assert.deepStrictEqual(files.filter(file => /\.(node|gyp)$/.test(file) || isNative(file)), [])
    })

    const folder = folderWith({ "größe 1.ts": "function twice(n: number) { return 2 * n }\nconsole.log(twice(Math.random()))\n", "bad.ts": 'let n: number = "a"\n' })
    for (const [status, ...words] of [[0, "size", "größe 1.ts"], [0, "asm", "größe 1.ts"], [0, "check", "größe 1.ts"], [1, "check", "bad.ts"],
        [1, "build", "bad.ts", "--json"], [0, "help", "boards"], [2, "biuld"]]) {
        test(`\`thumbc ${words.join(" ")}\` says what the native one does`, () => {
            const [ours, native] = [COMMAND, THUMBC].map(compiler => folder.spawn(status, compiler, words))
            assert.deepStrictEqual([ours.stdout, ours.stderr], [native.stdout, native.stderr])
        })
    }

    test("the emulator and C++ say what to install", () => {
        assertHolds(folder.spawn(1, COMMAND, ["run", "größe 1.ts"]).stderr, "emulator", "native thumbc")
        assertHolds(home.spawn(1, COMMAND, ["build", path.resolve("tests/extensions/values"), "-o", "a.hex", ...makecode("microbit")]).stderr, "C++", "native thumbc")
    })

    // Node's own rules for Windows paths are applied, with a folder standing in for the drive.
    test("paths may be written as on Windows", () => {
        folder.write("My Games/main.ts", "console.log(1)\n")
        folder.write("windows.cjs", 'Object.defineProperty(process, "platform", { value: "win32" })')
        folder.spawn(0, process.execPath, ["--require", "./windows.cjs", COMMAND, "build", ".\\My Games\\main.ts", "-o", "My Games\\out.hex"])
        assert.strictEqual(folder.thumbc(0, "run", "My Games/out.hex").stdout, "1\n")
    })
}

function checkApi() {
    const script = `import { boards, compile, type Diagnostic } from "thumbc"
        const good = await compile("main.ts", { files: { "main.ts": "console.log(6 * 7)" }, board: "microbit-v1", format: "bin" })
        const bad: Diagnostic[] = (await compile("main.ts", { files: { "main.ts": "\\nmissing()" } })).diagnostics
        // @ts-expect-error
        if (false) compile("main.ts", { format: "exe" })
        console.log(good.image?.length === good.sizes?.image_bytes, bad[0].severity, bad[0].line, (await boards()).some(({ name }) => name === "meowbit"))`
    test("the API is typed, and compiles from memory", () => {
        home.write("use.ts", script)
        home.spawn(0, process.execPath, [require.resolve("typescript/bin/tsc"), "--strict", "--module", "node16", "--target", "es2022", "use.ts"])
        assert.strictEqual(home.spawn(0, process.execPath, ["use.js"]).stdout, "true error 2 true\n")
    })
}

async function checkFetching() {
    const services = await startServices(extension("maker/sparks/v1.0.0", 'namespace sparks { export const word = "fly" }'))
    const folder = folderWith({ "game.png": await savePng({
        "pxt.json": JSON.stringify({ name: "game", dependencies: { device: "*", sparks: "github:maker/sparks#v1.0.0" }, files: ["main.ts"] }),
        "main.ts": "console.log(sparks.word + screen.width)",
    }, "arcade") })
    test("a saved game is built on a new machine, and then without the network", () => {
        const env = services.environment()
        folder.spawn(0, COMMAND, ["build", "game.png", "--board", "meowbit"], { env })
        assert.strictEqual(services.takeRequests().length, 2)
        folder.spawn(0, COMMAND, ["build", "game.png", "--board", "meowbit", "--offline"], { env })
        assert.strictEqual(folder.thumbc(0, "run", "game.uf2", "--board", "meowbit", "--for", 1000).stdout, "fly160\n")
    })
}

checkCommand()
checkApi()
compareImages().then(compareRandomImages).then(checkFetching)
