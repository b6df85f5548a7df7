// Fetching targets, extensions and shares from stand-ins for the services, and the commands that manage a project's packages.
const assert = require("assert")
const fs = require("fs")
const { assertHolds, folderWith } = require("../cli/command")
const { scratchPath, test } = require("../harness")
const { THUMBC, attempt } = require("../processes")
const { extension, startServices } = require("./services")

const say = text => `console.log("${text}")\n`
const project = dependencies => ({ "pxt.json": { name: "p", dependencies: { core: "*", ...dependencies }, files: ["main.ts"] }, "main.ts": say("main") })
const asText = files => Object.fromEntries(Object.entries(files).map(([name, text]) => [name, typeof text === "string" ? text : JSON.stringify(text)]))

async function main() {
    const services = await startServices({
        ...extension("maker/gears/v1.0.0", say("gears 1")),
        ...extension("maker/gears/v1.10.0", say("gears 10") + "namespace gears { export function turn() { return 10 } }"),
        ...extension("maker/robot/v2.0.0", say("robot"), { gears: "github:maker/gears#v1.10.0" }),
        "/api/gh/maker/gears/refs": { refs: { "HEAD": "0".repeat(40), "refs/tags/v1.9.0": "1", "refs/tags/v1.10.0": "2", "refs/tags/v1.0.0": "3" } },
        "/api/gh/maker/torn/v1.0.0/text": { body: '{"pxt.json": "', isCutShort: true },
        "/api/gh/maker/portal/v1.0.0/text": "<html>Sign in to use this network</html>",
        "/api/gh/maker/large/v1.0.0/text": { status: 400, body: "too large" },
        "/raw/maker/large/v1.0.0/pxt.json": { name: "large", files: ["a b.ts", "README.md"] },
        "/raw/maker/large/v1.0.0/a%20b.ts": say("large"),
        "/api/_aB3dE5gH7jK9/text": asText(project({ robot: "github:maker/robot#v2.0.0" })),
        "/bad/pxt-microbit/-/pxt-microbit-9.1.1.tgz": "not the archive",
    })
    const env = services.environment()
    const thumbc = (folder, status, ...words) => folder.spawn(status, THUMBC, words, { env })
    const printed = (folder, ...words) => thumbc(folder, 0, "run", ...words).stdout.trim().split(/\s*\n/)
    const robot = folderWith(project({ gears: "github:maker/gears#v1.0.0", robot: "github:maker/robot#v2.0.0" }))

    test("offline, all that is missing is named at once, and nothing connects", () => {
        for (const [words, more] of [[["--offline"], {}], [[], { THUMBC_OFFLINE: "1" }]])
            assertHolds(robot.spawn(1, THUMBC, ["check", ".", ...words], { env: { ...env, ...more } }).stderr, "pxt-microbit", "maker/gears", "maker/robot")
        assert.deepStrictEqual(services.takeRequests(), [])
    })

    test("a target with another checksum is refused, and not kept", () => {
        const own = services.environment({ npm_config_registry: `${services.address}/bad` })
        assertHolds(robot.spawn(1, THUMBC, ["check", "."], { env: own }).stderr, "checksum")
        assert.doesNotMatch(attempt("find", [own.HOME]).stdout, /pxt-microbit/)
    })

    test("the target and the extensions are fetched once, and the latest tag that is asked for wins", () => {
        const { stdout, stderr } = thumbc(robot, 0, "run", ".")
        assert.deepStrictEqual(stdout.trim().split(/\s*\n/), ["gears 10", "robot", "main"])
        assertHolds(stderr, "fetching pxt-microbit@9.1.1 from 127.0.0.1", "fetching github:maker/robot#v2.0.0")
        services.takeRequests()
        assert.strictEqual(thumbc(robot, 0, "check", ".").stderr, "")
        thumbc(robot, 0, "check", ".", "--offline")
        assert.deepStrictEqual([services.takeRequests(), robot.list()], [[], ["main.ts", "pxt.json"]])
    })

    test("a share link and a repository are projects", () => {
        for (const link of ["https://makecode.com/_aB3dE5gH7jK9", "https://makecode.microbit.org/_aB3dE5gH7jK9"])
            assert.deepStrictEqual(printed(folderWith({}), link), ["gears 10", "robot", "main"])
        assert.deepStrictEqual(printed(folderWith({}), "github:maker/robot#v2.0.0"), ["gears 10", "robot"])
    })

    test("a repository that the service refuses comes file by file", () =>
        assert.deepStrictEqual(printed(folderWith(project({ large: "github:maker/large#v1.0.0" })), "."), ["large", "main"]))

    for (const [name, cause] of [["torn", "download from 127.0.0.1"], ["portal", 'no "pxt.json"'], ["absent", "does not have it"]])
        test(`the extension ${name} is an error, and leaves nothing in the cache`, () => {
            assertHolds(thumbc(folderWith(project({ x: `github:maker/${name}#v1.0.0` })), 1, "check", ".").stderr, `maker/${name}`, cause)
            assert(!attempt("find", [env.HOME, "-type", "f"]).stdout.includes(name))
        })

    test("the registry and the proxy come from .npmrc", () => {
        const folder = folderWith({ ...project({}), ".npmrc": `registry = "http://127.0.0.1:9/npm/"\nproxy=${services.address} ; ours\n` })
        services.takeRequests()
        folder.spawn(0, THUMBC, ["check", "."], { env: services.environment({ npm_config_registry: "" }) })
        assert.deepStrictEqual(services.takeRequests(), ["GET http://127.0.0.1:9/npm/pxt-microbit/-/pxt-microbit-9.1.1.tgz"])
    })

    for (const [target, use] of [["microbit", "basic.showNumber(gears.turn())"], ["arcade", "info.setScore(gears.turn())"]])
        test(`init, add and install make a project for ${target} that TypeScript can complete`, () => {
            const folder = folderWith({})
            thumbc(folder, 0, "init", target)
            thumbc(folder, 0, "run", ".", "--for", 800)
            assertHolds(thumbc(folder, 1, "init", target).stderr, "is a project already")
            assertHolds(thumbc(folder, 0, "add", "maker/gears").stdout, '"github:maker/gears#v1.10.0"')
            const before = folder.read("pxt.json")
            assertHolds(thumbc(folder, 1, "add", "maker/absent#v1.0.0").stderr, "does not have it")
            assert.strictEqual(folder.read("pxt.json"), before)
            fs.appendFileSync(folder.path("main.ts"), `${use}\n`)
            thumbc(folder, 0, "install")
            folder.spawn(0, THUMBC, ["check", ".", "--makecode", `${process.env.NODE_PATH}/pxt-${target}`], { env: { HOME: scratchPath(), THUMBC_OFFLINE: "1" } })
            if (process.env.SANITIZED) return
            const ts = require("typescript"), { fileNames, options } = ts.parseJsonConfigFileContent(folder.json("tsconfig.json"), ts.sys, folder.path())
            const program = ts.createProgram(fileNames, options)
            assert.deepStrictEqual(program.getSemanticDiagnostics(program.getSourceFile(folder.path("main.ts"))).map(each => each.messageText), [])
        })

    test("a lone file that uses MakeCode's names finds its target", () =>
        assert.deepStrictEqual(printed(folderWith({ "a.ts": "basic.pause(5)\nconsole.log(led.brightness())" }), "a.ts"), ["255"]))
}

main()
