// What is said when a package's C++ cannot be built, and what needs no toolchain.
const assert = require("assert")
const { assertHolds, folderWith } = require("../cli/command")
const { scratchPath, test } = require("../harness")
const { THUMBC } = require("../processes")

const MICROBIT = ["--makecode", `${process.env.NODE_PATH}/pxt-microbit`]
const native = body => `#include "pxt.h"\nnamespace robot {\n//%\nint drive() { ${body} }\n}\n`

const project = (natives, main = "console.log(robot.drive())", settings = {}) => folderWith({
    "pxt.json": { dependencies: { core: "*", robot: "file:robot" }, files: ["main.ts"] },
    "main.ts": `// The user's program\n${main}\n`,
    "robot/pxt.json": { name: "robot", files: ["robot.ts", ...Object.keys(natives)], ...settings },
    "robot/robot.ts": "namespace robot {\n//% shim=robot::drive\nexport function drive() { return 5 }\n}",
    ...Object.fromEntries(Object.entries(natives).map(([name, text]) => ["robot/" + name, text])),
})
const run = (folder, status, words = [], env) => folder.spawn(status, THUMBC, ["run", ".", ...MICROBIT, ...words], { env })

test("only a program that reaches C++ needs the toolchain, and is told what to install", () => {
    const env = { PATH: "", THUMBC_OFFLINE: "1", THUMBC_CACHE: scratchPath() }, files = { "robot.cpp": native("return 9;") }
    assertHolds(run(project(files), 1, [], env).stderr, "main.ts:2:", "robot.cpp of the extension 'robot'", "apt install gcc-arm-none-eabi")
    assert.strictEqual(run(project(files, "console.log(1)"), 0, [], env).stdout.trim(), "1")
    const without = run(project(files), 0, ["--without-natives", "robot"], env)
    assertHolds(without.stderr, "warning: the native 'robot::drive' is left out")
    assert.strictEqual(without.stdout.trim(), "5")
})

test("an object is compiled once, and again when its source changes", () => {
    const env = { ...process.env, THUMBC_CACHE: scratchPath() }, folder = project({ "robot.cpp": native("return 9;") })
    const objects = () => folder.shell(0, `stat -c %y ${env.THUMBC_CACHE}/objects/*/*`).stdout
    run(folder, 0, [], env)
    const first = objects()
    assert.deepStrictEqual([run(folder, 0, [], env).stdout.trim(), objects()], ["9", first])
    folder.write("robot/robot.cpp", native("return 8;"))
    assert.strictEqual(run(folder, 0, [], env).stdout.trim(), "8")
})

for (const [name, files, ...pieces] of [
    ["API that is missing", { "robot.cpp": native("return uBit.ble->connections;") }, "robot.cpp of the extension 'robot'", "robot::drive", "main.ts:2:"],
    ["a missing symbol", { "robot.cpp": "int absent();\n" + native("return absent();") }, "needs 'absent'", "main.ts:2:"],
    ["a duplicate symbol", { "robot.cpp": "int speed;\n" + native("return speed;"), "other.c": "int speed;" }, "'speed' is also defined by"],
    ["an unknown relocation", { "robot.cpp": native('asm(".balign 4\\n .word memcpy(GOT)"); return 1;') }, "relocation of type 26"],
])
    test(`${name} is a diagnostic`, () => assertHolds(run(project(files), 1).stderr, ...pieces))

test("a routine that the assembly leaves in RAM is a diagnostic", () => {
    const folder = project({ "robot.asm": ".data\nsteer:\nbx lr\n" }, "//% shim=steer\ndeclare function steer(): void\nsteer()")
    assertHolds(run(folder, 1).stderr, "robot.asm of the extension 'robot'", "is not in a section of code")
})

test("names and settings reach the toolchain as text", () => {
    const word = "$(touch made); `touch made` @options -wrapper"
    const folder = project({ "-o $(touch made).cpp": native('return sizeof YOTTA_CFG_WORD;') }, undefined, { yotta: { config: { word: JSON.stringify(word) } } })
    assert.strictEqual(run(folder, 0).stdout.trim(), String(word.length + 1))
    assert.deepStrictEqual(folder.list(), ["main.ts", "pxt.json", "robot"])
})

test("a driver is linked only if the C++ reaches it", () => {
    const names = body => project({ "robot.cpp": native(body) }).thumbc(0, "size", ".", "--top", 999, ...MICROBIT).stdout
    assert.deepStrictEqual(["return 1;", "return uBit.accelerometer.getX();"].map(body => /i2c_read/.test(names(body))), [false, true])
})

test("Bluetooth says that it is left out", () => {
    const folder = folderWith({ "pxt.json": { dependencies: { core: "*", bluetooth: "*" }, files: ["main.ts"] }, "main.ts": "bluetooth.startUartService()" })
    assertHolds(run(folder, 1).stderr, "Bluetooth", "--without-natives bluetooth")
    run(folder, 0, ["--without-natives", "bluetooth"])
})
