// The settings of pxt.json that need a real target: upgrades, asset packs and disabled variants. pxt is the judge.
const assert = require("assert")
const fs = require("fs")
const vm = require("vm")
const { test } = require("../harness")
const { assertHolds, folderWith } = require("../cli/command")

const target = id => ["--makecode", `${process.env.NODE_PATH}/pxt-${id}`]
const run = (folder, id, ...words) => folder.thumbc(0, "run", ".", "--for", "1500", ...target(id), ...words)
const project = (main, config) => ({ "pxt.json": { name: "p", files: ["main.ts"], ...config }, "main.ts": main })
const savedBy = (version, dependencies) => ({ dependencies, targetVersions: { target: version } })

test("an old micro:bit project gets its new names and packages, and a note of each", () => {
    const main = 'radio.setGroup(1)\nconsole.log("" + Math . random(0))\n'
    const folder = folderWith(project(main, savedBy("0.14.9", { "microbit": "*", "microbit-led": "*" })))
    const { stdout, stderr } = run(folder, "microbit")
    assert.strictEqual(stdout.trim(), "0")
    assertHolds(stderr, "'microbit' is now 'core'", "'microbit-led' is no longer needed",
        "main.ts:1:1: note: upgraded: added the package 'radio'", /main.ts:2:18: note: .*0\.14\.9.*Math.randomRange\(0, 0\)/)
    assert.strictEqual(folder.read("main.ts"), main)
})

test("a rule holds up to its last version, which it leaves out", () => {
    const notes = version =>
        folderWith(project("let mode = DisplayMode.BackAndWhite\n", savedBy(version, { core: "*" })))
            .thumbc(0, "check", ".", ...target("microbit")).stderr
    for (const version of ["1.4.11", "v1.4.2", "1.4.12-beta.1"]) assertHolds(notes(version), "DisplayMode.BlackAndWhite")
    for (const version of ["1.4.12", "1.10.0", undefined, "latest"]) assert.strictEqual(notes(version), "")
})

test("upgrades that would break the program are dropped", () => {
    const folder = folderWith(project("console.log(Math.random() < 1)\n", savedBy("0.14.9", { core: "*" })))
    const { stdout, stderr } = run(folder, "microbit")
    assert.strictEqual(stdout.trim(), "true")
    assert.doesNotMatch(stderr, /upgraded/)
})

test("a package that conflicts with the project's is not added", () => {
    const folder = folderWith(project("// no bluetooth. here\n", { dependencies: { core: "*", radio: "*" } }))
    assert.strictEqual(folder.thumbc(0, "check", ".", ...target("microbit")).stderr, "")
})

test("an old game gets the package that its tile map moved to", () => {
    const main = "scene.setTileMap(img`1 1`)\nscene.setTile(1, image.create(16, 16), true)\nconsole.log('built')\n"
    const { stdout, stderr } = run(folderWith(project(main, savedBy("0.13.35", { device: "*" }))), "arcade")
    assert.strictEqual(stdout.trim(), "built")
    assertHolds(stderr, "added the package 'color-coded-tilemap'")
})

test("an asset pack gives what pxt's declarations of it give, and none of its code", () => {
    const packed = digits => Buffer.from(digits).toString("base64")
    const picture = color => Buffer.from(`870402000100 0000 0${color}000000 09000000`.replaceAll(" ", ""), "hex").toString("base64")
    const art = {
        "*": { mimeType: "image/x-mkcd-f4", dataEncoding: "base64", namespace: "myImages" },
        "image1": { data: picture(3), displayName: "red  car!" },
        "image2": { data: picture(4), displayName: "red car" },
        "tile1": { data: picture(5), displayName: "class", tilemapTile: true },
        "anim1": { id: "anim1", namespace: "myAnimations", mimeType: "application/mkcd-animation", displayName: "2 step",
            data: packed("c800030001000200" + "2103" + "5406") },
        "level1": { id: "level1", mimeType: "application/mkcd-tilemap", tileset: ["myImages.image1", "myImages.tile1"],
            data: packed("0802000100" + "0001" + "20") },
        "song1": { mimeType: "application/mkcd-song", data: "0078", displayName: "tune" },
    }
    const main = `const map = myart.level1
        console.log([myart.red_car, myart.red_car2, myart._class, map.getTileImage(1)].map(i => i.getPixel(0, 0)).join(" "))
        console.log(myart._2_step.map(i => [i.width, i.getPixel(0, 0), i.getPixel(2, 0)].join("")).join(" "))
        console.log([map.width, map.scale, map.getTile(1, 0), map.isWall(0, 0), map.isWall(1, 0), myart.tune.toHex()].join(" "))`
    const context = vm.createContext({ Buffer, atob, btoa, console })
    vm.runInContext(fs.readFileSync(`${process.env.NODE_PATH}/pxt-core/built/pxtlib.js`, "utf8"), context)
    const [resources, code] = context.pxt.emitGalleryDeclarations(art, "myart")
    const withPack = (config, files, own) => folderWith({
        ...project(main, { dependencies: { "device": "*", "my-art": "file:art" }, ...config }),
        "art/pxt.json": { name: "my-art", files: ["art.jres", "code.ts"], ...own }, ...files,
    })
    const expected = run(withPack({}, { "art/art.jres": resources, "art/code.ts": code }), "arcade").stdout
    assert.strictEqual(expected, "3 4 5 5\n313 346\n2 3 1 false true 0078\n")
    const files = { "art/art.jres": art, "art/code.ts": "console.log('the code of the pack ran')\n" }
    assert.strictEqual(run(withPack({ assetPacks: { "my-art": true } }, files), "arcade").stdout, expected)
    const declared = withPack({}, files, { assetPack: true, dependencies: { gone: "file:gone" } })
    assert.strictEqual(run(declared, "arcade").stdout, expected)
})

test("an extension may rule out a version of the micro:bit", () => {
    const folder = folderWith({
        ...project("console.log('ran')\n", { dependencies: { core: "*", big: "file:big" } }),
        "big/pxt.json": { name: "big", files: [], disablesVariants: ["mbdal"] },
    })
    assert.strictEqual(run(folder, "microbit").stdout.trim(), "ran")
    assertHolds(folder.thumbc(1, "build", ".", "--board", "microbit-v1", ...target("microbit")).stderr,
        "big/pxt.json:5:9: error:", "cannot run on microbit-v1", "--board microbit-v2")
    assertHolds(folder.thumbc(0, "build", ".", "--universal", "-o", "both.hex", ...target("microbit")).stderr, "error 927")
    assertHolds(folder.thumbc(3, "run", "both.hex", "--board", "microbit-v1").stderr, "927")
    assert.strictEqual(folder.thumbc(0, "run", "both.hex", "--for", "300").stdout.trim(), "ran")
})
