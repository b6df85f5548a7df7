// Settings that the first release stored still open, where it left them, on both micro:bits.
const assert = require("assert")
const fs = require("fs")
const path = require("path")
const { scratchPath, test } = require("../harness.js")
const { THUMBC, succeed } = require("../processes.js")

// As that release's store.c wrote them. The second bank is the older; the first has a replaced and a removed key.
const BANKS = [
    "0173657402000000fdffffff060004002373636f706574657374000000000000040003006e616d65426f62000000000004000400676f6e6573" +
        "6f6f6e000000000a000400686967682d73636f7265d2040000000000000000070000006772c3b6c39f650000000000040005006e616d65" +
        "416461204c000000000000000400feff676f6e6500000000",
    "0173657401000000feffffff060004002373636f706574657374000000000000040003006e616d654f6c640000000000010001007831000000" +
        "000000",
]

const folder = scratchPath()
fs.mkdirSync(folder)
fs.writeFileSync(path.join(folder, "pxt.json"),
    JSON.stringify({ name: "test", dependencies: { core: "*", settings: "*" }, files: ["main.ts"] }))
fs.writeFileSync(path.join(folder, "main.ts"), `
    console.log(settings.list().sort().join())
    console.log(settings.readString("name") + " " + settings.readBuffer("high-score").toHex() + " " + settings.readString("gone"))
    settings.writeString("name", "Eve")
    console.log(settings.readString("name") + " " + settings.readBuffer("high-score").toHex())`)

for (const [board, addresses] of [["microbit-v1", [0x3f000, 0x3f800]], ["microbit-v2", [0x78000, 0x7c000]]]) {
    test(`the first release's settings open on ${board}`, () => {
        const image = scratchPath(".bin"), target = path.dirname(require.resolve("pxt-microbit/package.json"))
        succeed(THUMBC, ["build", folder, "--board", board, "--makecode", target, "-o", image])
        const flash = Buffer.alloc(addresses[1] + 256, 0xff)
        fs.readFileSync(image).copy(flash)
        BANKS.forEach((bank, index) => flash.write(bank, addresses[index], "hex"))
        fs.writeFileSync(image, flash)
        assert.strictEqual(succeed(THUMBC, ["run", image]), "größe,high-score,name\nAda L d2040000 undefined\nEve d2040000\n")
    })
}
