// `thumbc flash` on folders that behave as the boards' drives do, `thumbc monitor` on a pseudo-terminal, and --watch.
const assert = require("assert")
const { assertHolds, folderWith } = require("../cli/command")
const { test } = require("../harness")
const { THUMBC } = require("../processes")
const { flash, handheld, launch, microbit, until } = require("./drives")
const { savePng } = require("./editor")
const { extension, startServices } = require("./services")

async function main() {
    const services = await startServices(extension("maker/sparks/v1.0.0", 'namespace sparks { export const word = "fly" }'))
    const env = services.environment()
    const game = await savePng({
        "pxt.json": JSON.stringify({ name: "game", dependencies: { device: "*", sparks: "github:maker/sparks#v1.0.0" }, files: ["main.ts"] }),
        "main.ts": "console.log(sparks.word + screen.width)",
    }, "arcade")

    for (const [board, drive] of [
        ["stm32f401", handheld("STM32F401-BrainPad-Arcade-RevA")],
        ["samd51", handheld("SAMD51J19A-PyBadge-M4")],
        ["microbit-v2", microbit(9904)],
    ]) {
        await test(`a saved game with an extension reaches the drive of a ${board}, on a new machine`, async () => {
            const folder = folderWith({ "game.png": game })
            const { status, output, name } = await flash(folder, drive, ["game.png"], { env })
            assertHolds(output, `copying to the ${board}`, "the board took it")
            assert.deepStrictEqual([status, folder.thumbc(0, "run", name, "--board", board, "--for", 1000).stdout], [0, "fly160\n"])
        })
    }

    const plain = { "a.ts": 'console.log("a")' }
    await test("a FAIL.TXT is put into words", async () => {
        const failure = "error: The application image is not compatible with the target.\r\ntype: user, incompatible\r\n"
        const { status, output } = await flash(folderWith(plain), microbit(9900), ["a.ts"], { failure })
        assertHolds(output, "copying to the microbit-v1", "refused the program: The application image is not compatible", "other version")
        assert.strictEqual(status, 1)
    })

    for (const [drive, words, message] of [
        [{}, [], "no board's drive is mounted"],
        [microbit(9901), ["--board", "meowbit"], "is the drive of microbit-v1, not of meowbit"],
        [{ "DETAILS.TXT": microbit(9904)["DETAILS.TXT"].replace("Interface", "Bootloader") }, [], "maintenance mode"],
    ]) {
        await test(`nothing is copied when ${message}`, async () => {
            const { status, output, name } = await flash(folderWith(plain), drive, ["a.ts", ...words])
            assertHolds(output, message)
            assert.deepStrictEqual([status, name], [1, undefined])
        })
    }

    await test("the monitor shows the console, and the trace of a panic", async () => {
        const folder = folderWith({ "a.ts": "function fall(list: number[]) {\n    return list.length\n}\nfall(null)\n", "shown": "" })
        folder.thumbc(0, "build", "a.ts")
        const line = folder.thumbc(3, "run", "a.hex").stderr.match(/^panic \d+ pc=.*/m)[0]
        const { child, ended } = launch("script", ["-qec", 'exec "$THUMBC" monitor a.ts --board microbit-v2 --port "$(tty)" </dev/null >shown 2>&1', "/dev/null"], { cwd: folder.path() })
        try {
            await until(() => folder.read("shown").includes("listening"))
            child.stdin.write(`hello \x1b[2J\r\n${line}\r\n`)
            await until(() => folder.read("shown").includes("a.ts:4"))
            assertHolds(folder.read("shown"), "hello ?[2J\n", "at fall (a.ts:2:")
        } finally {
            child.kill()
            await ended
        }
    })

    await test("--watch runs again at each save, and outlasts an error", async () => {
        const folder = folderWith(plain), run = launch(THUMBC, ["run", "a.ts", "--watch"], { cwd: folder.path() })
        try {
            for (const [round, text] of ["absent()", 'console.log("mended")', ""].entries()) {
                await until(() => run.output.split("waiting for a change").length > round + 1)
                if (text) folder.write("a.ts", text)
            }
            assertHolds(run.output, /^a\n[^]*'absent'[^]*failed[^]*mended/)
        } finally {
            run.child.kill()
        }
    })
}

main()
