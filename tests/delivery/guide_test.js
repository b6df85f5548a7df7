// Follows docs/guide.md on a new machine. Each command must succeed and print the lines shown, with any numbers and paths.
const assert = require("assert")
const fs = require("fs")
const { assertHolds, folderWith } = require("../cli/command")
const { test } = require("../harness")
const { THUMBC } = require("../processes")
const { flash, handheld } = require("./drives")
const { savePng } = require("./editor")
const { startServices } = require("./services")

const outline = text => text.replace(/'.*'/g, "PATH").replace(/\b\d[\d.]*/g, "N").replace(/ +/g, " ")

async function main() {
    const env = (await startServices({})).environment()
    const files = Object.fromEntries(["pxt.json", "main.ts"].map(name => [name, fs.readFileSync(`examples/swarm/${name}`, "utf8")]))
    const folder = folderWith({ "swarm.png": await savePng(files, "arcade") })
    const frameRates = []

    async function run(words) {
        if (words[0] !== "flash") {
            const { stdout, stderr } = folder.spawn(0, THUMBC, words, { env })
            return stdout + stderr
        }
        const { status, output } = await flash(folder, handheld("STM32F401-Meowbit"), words.slice(1), { env })
        assert.strictEqual(status, 0, output)
        return output
    }

    const steps = fs.readFileSync("docs/guide.md", "utf8").matchAll(/^ {4}\$ thumbc (.*)\n((?: {4}.*\n)*)|```ts\n([^]*?)```/gm)
    for (const [, command, shown, replacement] of steps) {
        if (replacement) {
            folder.write("swarm/main.ts", folder.read("swarm/main.ts").replace(/^((?:.*\n){6})(?:.*\n){3}/, `$1${replacement}`))
            continue
        }
        await test(`thumbc ${command}`, async () => {
            const output = await run(command.split(" "))
            const lines = shown.split("\n").map(line => line.trim()).filter(line => line && line !== "...")
            assertHolds(outline(output), ...lines.map(outline))
            frameRates.push(...[...output.matchAll(/frames, ([\d.]+) a second/g)].map(match => Number(match[1])))
        })
    }
    test("the change makes a slow game smooth", () => assert(frameRates[0] < 25 && frameRates.at(-1) > 48, `${frameRates}`))
}

main()
