// The web page, used as a pupil would in Chromium and in Firefox, with stand-ins on loopback for the services.
/* global DataTransfer, DragEvent, document, getComputedStyle, innerWidth */
const assert = require("assert")
const fs = require("fs")
const http = require("http")
const path = require("path")
const { once } = require("events")
const { PATIENCE_MILLISECONDS, launchBrowser } = require("../browser")
const { assertHolds, folderWith } = require("../cli/command")
const { saveHex, saveMkcd, savePng } = require("../delivery/editor")
const { extension, startServices } = require("../delivery/services")
const { test } = require("../harness")

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm" }
const project = (name, dependencies, source) => ({ "pxt.json": JSON.stringify({ name, dependencies, files: ["main.ts"] }), "main.ts": source })
const GAME = project("game", { device: "*", sparks: "github:maker/sparks#v1.0.0" }, "console.log(sparks.word + screen.width)")
const COUNTER = project("counter", { core: "*", radio: "*", microphone: "*" }, "serial.writeLine('one')")
const ANSWERS = {
    ...extension("maker/sparks/v1.0.0", 'namespace sparks { export const word = "fly" }'),
    "/api/_abcdefghijkl/text": COUNTER,
    "/api/gh/maker/motors/v1.0.0/text": {
        "pxt.json": JSON.stringify({ name: "motors", dependencies: {}, files: ["main.ts", "spin.cpp"] }),
        "main.ts": "namespace motors {\n//% shim=motors::spin\nexport function spin() {}\n}",
        "spin.cpp": '#include "pxt.h"\nnamespace motors {\n//%\nvoid spin() {}\n}\n',
    },
}

async function serveSite(variables) {
    const server = http.createServer((request, response) => {
        const name = request.url === "/" ? "/index.html" : request.url, file = "build/web" + name
        if (!fs.existsSync(file)) return response.writeHead(404).end()
        response.writeHead(200, { "content-type": TYPES[path.extname(name)] ?? "text/plain" })
        response.end(name === "/services.json" ? JSON.stringify(variables) : fs.readFileSync(file))
    })
    await once(server.listen(0, "127.0.0.1").unref(), "listening")
    return `http://127.0.0.1:${server.address().port}/`
}

async function usePage(browserName, site, services, saved) {
    const browser = await launchBrowser(browserName, { "ui.systemUsesDarkTheme": 1 }), page = await browser.newPage(), errors = []
    page.setDefaultTimeout(PATIENCE_MILLISECONDS)
    // In Firefox 140 the driver's own script fails in the sandboxed frame. No code of the page is on that stack.
    const isDrivers = error => error.message.includes("Permission denied to access property") && !error.stack.includes(site)
    page.on("pageerror", error => isDrivers(error) || errors.push(error.message))
    if (browserName === "chromium") await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: "dark" }])
    const text = selector => page.$eval(selector, node => node.textContent)
    const finished = () => page.waitForFunction(() => document.querySelector("#progress").hidden && document.querySelector("#status").textContent)
    const choose = async name => (await page.$("#file")).uploadFile(saved.path(name)).then(finished)
    // Firefox 140 takes the size, but cannot also be told which way up the screen is.
    async function resize(width, height) {
        await page.setViewport({ width, height }).catch(error => assertHolds(error.message, "unknown command emulation.setScreenOrientationOverride"))
        await page.waitForFunction(wanted => innerWidth === wanted, {}, width)
    }
    const step = (name, body, isFresh = true) => test(`${browserName}: ${name}`, async () => {
        if (isFresh) await page.goto(site)
        await body()
        assert.deepStrictEqual(errors.splice(0), [])
    })
    async function runDownload(board) {
        const [name, address] = await page.$eval("#download", async link => [link.download, await fetch(link.href).then(answer => answer.blob())
            .then(blob => new Promise(resolve => Object.assign(new globalThis.FileReader(), { onload: event => resolve(event.target.result) }).readAsDataURL(blob)))])
        saved.write(name, Buffer.from(address.split(",")[1], "base64"))
        return [name, saved.thumbc(0, "run", name, "--board", board, "--for", 1000).stdout.trim()]
    }

    await step("a dropped game becomes an image for the device that is picked", async () => {
        assertHolds(await text("#caution"), "physical board")
        await page.evaluate(bytes => {
            const dataTransfer = new DataTransfer()
            dataTransfer.items.add(new File([new Uint8Array(bytes)], "game.png"))
            document.body.dispatchEvent(Object.defineProperty(new DragEvent("drop", { bubbles: true }), "dataTransfer", { value: dataTransfer }))
        }, [...saved.bytes("game.png")])
        await finished()
        await page.select("#device", "meowbit")
        await finished()
        assert.deepStrictEqual(await runDownload("meowbit"), ["game-thumbc.uf2", "fly160"])
        assertHolds(await text("#result"), /\d+% of this device's/, "reset button")
        assert.deepStrictEqual(services.takeRequests().map(line => line.split("?")[0]).sort(),
            ["GET /api/gh/maker/sparks/v1.0.0/text", "GET /npm/pxt-arcade/-/pxt-arcade-4.1.2.tgz"])
    })

    await step("a second visit fetches nothing", async () => {
        await choose("game.png")
        assertHolds(await text("#status"), "Compiled for")
        assert.deepStrictEqual(services.takeRequests(), [])
    })

    await step("a saved hex shows flash before and after", async () => {
        await choose("counter.hex")
        const [before, after] = await page.$$eval("#sizes meter", meters => meters.map(meter => meter.value))
        assert(before > 150000 && after < 20000, `${before} and ${after}`)
        assert.deepStrictEqual(await runDownload("microbit-v2"), ["counter-thumbc.hex", "one"])
    })

    await step("a link is opened by keyboard alone, at phone width and in the dark", async () => {
        await resize(360, 640)
        const tabTo = async id => {
            for (let presses = 0; (await page.evaluate(() => document.activeElement.id)) !== id; presses++) {
                assert(presses < 8, `Tab does not reach ${id}`)
                await page.keyboard.press("Tab")
            }
        }
        await tabTo("link")
        await page.keyboard.type("https://makecode.com/_abcdefghijkl\n")
        await finished()
        await tabTo("download")
        assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth))
        const [ink, paper] = await page.$eval("body", body => ["color", "backgroundColor"].map(name => parseInt(getComputedStyle(body)[name].slice(4))))
        assert(ink > 180 && paper < 60, `${ink} on ${paper}`)
        await resize(1100, 800)
    })

    await step("an example opens with a click, and shows its sizes and assembly", async () => {
        await page.click("#examples button")
        await finished()
        await page.click("#inside summary")
        await page.waitForFunction(() => document.querySelector("#report").srcdoc)
        assertHolds(await page.$eval("#report", frame => frame.srcdoc), 'id="treemap"', "heart.ts")
    })

    await step("an edit's error is on its line, as text", async () => {
        await page.$eval("#text", box => (box.value = ""))
        await page.type("#text", 'basic.pause(1)\nlet n: number = "<img src=x>"')
        await page.click("#compile")
        await finished()
        assertHolds(await text("#messages"), "heart.ts, line 2", "<img src=x>")
        assert.deepStrictEqual(await page.$$eval("#lines > div", rows => rows.map(row => row.className)), ["", "error"])
        assert.deepStrictEqual([await page.$("img"), await page.$eval("#result", result => result.hidden)], [null, true])
    }, false)

    await step("a project that needs C++ names the extension, and another file is no project", async () => {
        await choose("robot.mkcd")
        assertHolds(await text("#messages"), "C++", "motors")
        await page.goto(site)
        await choose("notes.png")
        assertHolds(await text("#messages"), "notes.png")
        assertHolds(await text("#status"), "not opened")
    })

    await test(`${browserName}: the services are only read`, () => assert.deepStrictEqual(services.takeRequests().filter(line => !line.startsWith("GET ")), []))
    await browser.close()
}

async function main() {
    const services = await startServices(ANSWERS), site = await serveSite(services.variables)
    const saved = folderWith({
        "game.png": await savePng(GAME, "arcade"),
        "counter.hex": await saveHex(COUNTER),
        "robot.mkcd": await saveMkcd(project("robot", { core: "*", motors: "github:maker/motors#v1.0.0" }, "motors.spin()"), "microbit"),
        "notes.png": "not a picture",
    })
    for (const name of ["chromium", "firefox"]) await usePage(name, site, services, saved)
}

main()
