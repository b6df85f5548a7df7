// What the Arcade tests share: throwaway projects, running them, and reading screenshots.
const fs = require("fs")
const path = require("path")
const { PNG } = require("pngjs")
const { scratchPath, test } = require("../harness.js")
const { THUMBC, expectStatus } = require("../processes")

const arcade = path.dirname(require.resolve("pxt-arcade/package.json"))

function project(source, { packages = [], ...settings } = {}) {
    const folder = scratchPath()
    const dependencies = Object.fromEntries(["device", ...packages].map(name => [name, "*"]))
    const manifest = { name: "test", dependencies, files: ["main.ts"], supportedTargets: ["arcade"], ...settings }
    fs.mkdirSync(folder)
    fs.writeFileSync(path.join(folder, "pxt.json"), JSON.stringify(manifest))
    fs.writeFileSync(path.join(folder, "main.ts"), source)
    return folder
}

function thumbc(command, input, options = [], status = 0) {
    const result = expectStatus(status, THUMBC, [command, input, "--makecode", arcade, ...options])
    return { lines: result.stdout.split("\n").slice(0, -1), errors: result.stderr }
}

// The panel has 6 bits a channel.
function panelColour(colour) {
    const channels = Buffer.from(colour.slice(1), "hex").map(level => (level & 0xfc) | (level >> 6))
    return "#" + channels.toString("hex")
}

const bundledPackages = require("pxt-arcade/built/target.json").bundledpkgs
const palette = JSON.parse(bundledPackages.device["pxt.json"]).palette.map(panelColour)

class Picture {
    constructor(file) {
        this.png = PNG.sync.read(fs.readFileSync(file))
    }

    colour(x, y) {
        const start = 4 * (y * this.png.width + x)
        return "#" + this.png.data.toString("hex", start, start + 3)
    }

    // In the default palette, where 0 and 15 are both black; -1 for any other colour.
    index(x, y) {
        return palette.lastIndexOf(this.colour(x, y))
    }

    // How many pixels have that index, and the box around them.
    find(index, [left, top, right, bottom] = [0, 0, 159, 119]) {
        const found = { count: 0, left: Infinity, top: Infinity, right: -1, bottom: -1 }
        for (let y = top; y <= bottom; y++) {
            for (let x = left; x <= right; x++) {
                if (this.index(x, y) !== index) continue
                found.count++
                found.left = Math.min(found.left, x)
                found.right = Math.max(found.right, x)
                found.top = Math.min(found.top, y)
                found.bottom = y
            }
        }
        return found
    }
}

// `script` is the lines of an input script.
function play(input, milliseconds, { script = [], options = [], status = 0 } = {}) {
    const [screenshot, stats, trace, inputs] = [".png", ".json", ".txt", ".txt"].map(ending => scratchPath(ending))
    fs.writeFileSync(inputs, script.map(line => line + "\n").join(""))
    const files = ["--screenshot", screenshot, "--stats", stats, "--trace", trace, "--input", inputs]
    return {
        ...thumbc("run", input, ["--for", String(milliseconds), ...files, ...options], status),
        picture: new Picture(screenshot),
        stats: JSON.parse(fs.readFileSync(stats)),
        trace: fs.readFileSync(trace, "utf8"),
    }
}

module.exports = { arcade, bundledPackages, panelColour, play, project, scratchPath, test, thumbc }
