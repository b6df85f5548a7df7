// `thumbc report`, used in Chromium with a mouse, with a keyboard, on a phone and in a sandboxed frame.
/* global document, getComputedStyle, innerHeight, innerWidth, location */
const assert = require("assert")
const fs = require("fs")
const { launchBrowser } = require("../browser")
const { scratchPath, test } = require("../harness")
const { THUMBC, expectStatus, succeed } = require("../processes")

const HOSTILE = `</script><script>document.title = "broken"</script> <!-- <img src=x> &amp; größe 🦔`
const twin = name => `function ${name}(list: number[]) { let sum = 0; for (const item of list) { if (item > 3) sum += item; else console.log(item) } return sum }`
const LINES = [
    `// ${HOSTILE}`,
    "class Bee {",
    "    x = 0.5",
    "    chase() { this.x = Math.sin(this.x) }",
    "}",
    "function mix(value: number) { return (value * 3 + 1) & 0xffff }",
    twin("first"),
    twin("second"),
    "const bee = new Bee(), list = [4, 5, 6]",
    "let total = first(list) + second(list) + first(list) + second(list)",
    "function rarely() { total = mix(total); console.log(total); console.log(list.join()) }",
    "for (let i = 0; i < 300; i++) {",
    "    bee.chase()",
    "    for (let j = 0; j < 9; j++) total = mix(total + j)",
    "}",
    "if (total < 3) { rarely(); rarely() }",
    'console.log("the end")',
    "console.log(bee.x)",
    `console.log({ "<b>": mix }["<b>"](total) + '${HOSTILE}')`,
]
const lineOf = text => LINES.findIndex(line => line.includes(text)) + 1
const HOT_LINE = lineOf("chase() {")

function writeReport(lines, options = [], status = 0, source = scratchPath(" <i>.ts")) {
    const page = scratchPath(".html")
    fs.writeFileSync(source, lines.join("\r\n"))
    const { stderr } = expectStatus(status, THUMBC, ["report", source, "-o", page, ...options])
    return { source, page, stderr, url: "file://" + page }
}

const main = writeReport(LINES), stats = scratchPath(".json")
const profile = expectStatus(0, THUMBC, ["run", main.source, "--for", 5000, "--profile", "--top", 99, "--stats", stats]).stderr
const figures = JSON.parse(fs.readFileSync(stats))
const DESKTOP = { width: 1280, height: 800 }, PHONE = { width: 360, height: 640 }

let page
const errors = []
const text = selector => page.$eval(selector, node => node.textContent)
const texts = selector => page.$$eval(selector, nodes => nodes.map(node => node.textContent))
const cells = selector => page.$$eval(selector, rows => rows.map(row => Array.from(row.children, cell => cell.textContent)))
const markedLine = async () => Number(await text("#source .linked a"))
const focusedGroup = () => page.evaluate(() => (document.activeElement.closest("[data-group]") ?? document.activeElement).id)
const fragment = async () => Object.fromEntries(new URLSearchParams(await page.evaluate(() => location.hash.slice(1))))

async function click(selector, start) {
    const index = (await texts(selector)).findIndex(text => text.startsWith(start))
    assert(index >= 0, `no ${selector} starts with ${start}`)
    await (await page.$$(selector))[index].click()
}

async function find(words) {
    await page.click("#search", { count: 3 })
    await page.keyboard.sendCharacter(words)
    return texts("#ranking a")
}

async function tabTo(group) {
    let presses = 0
    for (; presses < 12 && (await focusedGroup()) !== group; presses++) await page.keyboard.press("Tab")
    assert.strictEqual(await focusedGroup(), group)
}

async function open(url, viewport = DESKTOP) {
    await page.goto("about:blank")
    await page.setViewport(viewport)
    await page.goto(url)
}

const visit = (name, body, url = main.url, viewport) => test(name, async () => {
    await open(url, viewport)
    await body()
    assert.deepStrictEqual(errors.splice(0), [])
})

async function checkFigures() {
    await visit("the source and its name stay text", async () => {
        assert.deepStrictEqual(await texts("#source td:last-child"), LINES)
        assert.match(await page.title(), /<i>.*: thumbc report$/)
        assert.deepStrictEqual(await texts("img, i, b, [src], link"), [])
    })

    await visit("the totals are those of `run` and `size`, and the treemap is in proportion", async () => {
        const totals = await text("#totals")
        const share = /\([\d.]+%\)/.exec(succeed(THUMBC, ["size", main.source]))[0], busy = /awake for (\S+)/.exec(profile)[1] + " busy"
        for (const figure of [figures.image_bytes, figures.instructions, figures.cycles, share, busy])
            assert(totals.includes(figure.toLocaleString("en")), `${figure} is not in ${totals}`)
        const tiles = await page.$$eval(".tile", tiles => tiles.filter(tile => !tile.title.includes("›")).map(tile => ({
            bytes: Number(tile.title.split("\n")[1].replace(/\D/g, "")),
            share: (tile.offsetWidth * tile.offsetHeight) / (tile.parentNode.clientWidth * tile.parentNode.clientHeight),
        })))
        assert.strictEqual(tiles.reduce((sum, tile) => sum + tile.bytes, 0), figures.image_bytes)
        for (const { bytes, share } of tiles) assert(Math.abs(share - bytes / figures.image_bytes) < 0.005)
    })

    await visit("a run of microseconds is at most 100% busy", async () => {
        assert(Number(/([\d.]+)% busy/.exec(await text("#totals"))[1]) <= 100)
    }, writeReport(["throw 1"], [], 3).url)

    await visit("the hot lines are the profile's, and the page opens on the first", async () => {
        const expected = Array.from(profile.split("\n\n")[2].matchAll(/^ +(\d+) +(\S+%) .*?\.ts:(\d+) /gm), ([, cycles, share, line]) =>
            ({ cycles: Number(cycles), share, line: Number(line) }))
        assert(expected[0].line === HOT_LINE && parseFloat(expected[0].share) > 50)
        const cycles = await page.$$eval("#source .heat", cells => cells.map(cell => Number(cell.title.replace(/\D/g, ""))))
        assert.deepStrictEqual(cycles, LINES.map((_, index) => expected.find(({ line }) => line === index + 1)?.cycles ?? 0))
        const listed = (await texts("#ranking a")).map(name => Number(name.split(":")[1]))
        assert.deepStrictEqual(listed.slice(0, 3), expected.slice(0, 3).map(({ line }) => line))
        assert.strictEqual((await cells("#ranking tr"))[1][1], expected[0].share)
        assert.strictEqual(await markedLine(), HOT_LINE)
        assert((await cells("#assembly .linked")).some(row => row[1] === "300"))
        const [own, withCalls] = (await cells("#line-" + lineOf("bee.chase()")))[0]
        assert(!(parseFloat(own) > 1) && parseFloat(withCalls) > 50)
    })

    await visit("a routine of the runtime leads to its callers and to the lines that it works for", async () => {
        await find("DOUBLE_MULTIPLY")
        await click("#ranking a", "double_multiply")
        assert.match(await text("#keepers"), /^Kept by .* ← /)
        const [caller] = await texts("#callers a")
        assert.match(await text("#callers"), /\d×/)
        await click("#callers a", caller)
        assert.strictEqual(await text("#name"), caller)
        assert((await texts("#assembly a")).includes("double_multiply"))
        await page.goBack()
        await page.click("#clients a")
        assert.strictEqual(await markedLine(), HOT_LINE)
    })
}

async function checkFailures() {
    const panicked = writeReport(["function peek(thing: any) {", "    return thing.x", "}", "console.log(peek(null))"], [], 3)
    await visit("a panic comes first, with a trace that leads to its lines", async () => {
        assert.strictEqual(await text("body > :first-child"), panicked.stderr)
        assert.strictEqual(await markedLine(), 2)
        await click("#failure a", "    at program_main")
        assert.strictEqual(await markedLine(), 4)
    }, panicked.url)

    await visit("so does a limit", async () => {
        assert.match(await text("body > :first-child"), /still running after [^]*\n {4}at /)
    }, writeReport(["while (true) {}"], ["--max-instructions", 50000], 4).url)

    await visit("a program that is too large has a page, which says so", async () => {
        assert.match(await text("body > :first-child"), /bytes too large for microbit-v1/)
        assert.match((await texts("#ranking a"))[0], /^"xxx/)
        assert.match(await text("#totals"), /\(1\d\d\.\d%\)/)
    }, writeReport([`console.log("${"x".repeat(270000)}")`], ["--board", "microbit-v1"], 1).url)
}

async function checkFinding() {
    await visit("a click on a line stays in its file, and opens its hottest copy", async () => {
        for (let line = 1; line <= LINES.length; line++) {
            await page.$eval(`#line-${line} td:last-child`, cell => cell.click())
            assert.deepStrictEqual([await text("#path"), await markedLine()], [main.source, line])
        }
        await page.click(`#line-${lineOf("function rarely")} a`)
        await page.click(`#line-${lineOf("function mix")} a`)
        assert((await cells("#assembly .linked")).some(row => row[1] === "2,700"))
        assert((await texts("#copies a")).includes("rarely"))
    })

    await visit("a string opens where it was written", async () => {
        await find("the end")
        await page.click("#ranking a")
        assert.deepStrictEqual([await text("#path"), await markedLine()], [main.source, lineOf("the end")])
    })

    await visit("a search finds inlined and folded functions, whatever the measure, the zoom and the spaces", async () => {
        await click("#measures a", "RAM")
        await page.$eval('.tile[title^="(runtime)"]', tile => tile.click())
        assert.deepStrictEqual(await find("  bee.CHASE "), ["Bee.chase"])
        await page.click("#ranking a")
        assert.match(await text("#facts"), /^inlined function/)
        assert.strictEqual(await markedLine(), HOT_LINE)
        assert.deepStrictEqual(await find("second"), ["second"])
        await page.click("#ranking a")
        assert.match(await text("#facts"), /^folded function/)
        assert.deepStrictEqual([await text("#copies a"), await markedLine()], ["first", lineOf("function second")])
        assert.deepStrictEqual(await find("wasp"), [])
        assert.match(await text("#caption"), /^Nothing in the image is called “wasp”/)
    })

    await visit("files and packages have lists, which zoom", async () => {
        await click("#lists a", "Packages")
        assert.strictEqual((await cells("#ranking tr")).slice(1).reduce((sum, row) => sum + Number(row[1].replace(/,/g, "")), 0), figures.image_bytes)
        await click("#lists a", "Files")
        await click("#ranking a", main.source)
        assert.deepStrictEqual(await texts("#trail a"), ["All", "(program)", main.source])
        assert.strictEqual(await text("#caption"), "Only in " + main.source)
        assert((await texts("#ranking a")).includes("rarely"))
    })
}

async function checkLinks() {
    await visit("the URL holds names, zoom, measure and search, which Back undoes and an edit leaves alone", async () => {
        await click("#measures a", "Cycles")
        await page.$eval('.tile[title^="(runtime)"]', tile => tile.click())
        await page.type("#search", "rare")
        await click("#ranking a", "rarely")
        assert.deepStrictEqual(await fragment(), { measure: "cycles", zoom: "(runtime)", find: "rare", show: "rarely", in: main.source })
        const hash = new URL(page.url()).hash
        const state = () => page.$$eval("[aria-current=true], #search, #name", nodes => nodes.map(node => node.value ?? node.textContent).join())
        assert.strictEqual(await state(), "Cycles,(runtime),rare,rarely")
        for (const earlier of ["Cycles,(runtime),rare,", "Cycles,(runtime),Hot lines,,", "Cycles,All,Hot lines,,", "Flash,All,Hot lines,,"]) {
            await page.goBack()
            assert.strictEqual(await state(), earlier + "program_main")
        }
        await open(writeReport(["console.log(Math.cos(Math.random()))", ...LINES], [], 0, main.source).url + hash)
        assert.strictEqual(await state(), "Cycles,(runtime),rare,rarely")
        await open(writeReport(["console.log(1)"], [], 0, main.source).url + hash)
        assert.match(await text("#missing"), /has no rarely/)
    })

    await visit("the keyboard reaches tiles, lists, source and assembly in a few stops, and Enter keeps the focus", async () => {
        await tabTo("treemap")
        await page.keyboard.press("Home")
        await page.keyboard.press("Enter")
        assert.deepStrictEqual([(await fragment()).zoom, await focusedGroup()], ["(runtime)", "treemap"])
        await tabTo("ranking")
        await page.keyboard.press("ArrowDown")
        await page.keyboard.press("Enter")
        assert.strictEqual(await text(":focus"), (await texts("#ranking a"))[1])
        const line = await markedLine()
        await tabTo("source")
        await page.keyboard.press("ArrowUp")
        await page.keyboard.press("Enter")
        assert.deepStrictEqual([(await fragment()).line, await text(":focus")], [`${line - 1}`, `${line - 1}`])
        await page.keyboard.press("ArrowDown")
        await page.keyboard.press("Enter")
        await tabTo("assembly")
        await page.keyboard.press("End")
        await page.keyboard.press("Enter")
        assert.strictEqual(await focusedGroup(), "assembly")
        assert((await page.$$('a[tabindex="0"], input')).length <= 10)
    })

    const frame = scratchPath(".html"), unrun = fs.readFileSync(writeReport(LINES, ["--no-run"]).page, "utf8")
    fs.writeFileSync(frame, `<meta charset=utf-8><iframe sandbox=allow-scripts width=1200 height=760 srcdoc="${unrun.replace(/[&"]/g, c => `&#${c.charCodeAt(0)};`)}"></iframe>`)
    await visit("--no-run shows sizes and code alone, and works in a sandboxed frame", async () => {
        const tab = page
        page = await (await tab.$("iframe")).contentFrame()
        try {
            assert.doesNotMatch(await page.$eval("body", body => body.innerText), /cycles|busy|NaN|undefined%/i)
            await page.$$eval("#ranking a", links => links.find(link => link.textContent === "program_main").click())
            assert.strictEqual(await text("#name"), "program_main")
            await page.$$eval("#ranking a", links => links.find(link => link.textContent === "rarely").click())
            assert.deepStrictEqual([await text("#name"), await markedLine()], ["rarely", lineOf("function rarely")])
            assert((await texts("#assembly .linked")).length > 3)
        } finally {
            page = tab
        }
    }, "file://" + frame)
}

// The least ratio of contrast, by WCAG 2's formula, between these elements' text and what lies behind it.
function leastContrast(nodes) {
    const parse = color => color.match(/[\d.]+/g).map(Number)
    const behind = node => {
        const [red, green, blue, alpha = 1] = parse(getComputedStyle(node).backgroundColor), own = [red, green, blue]
        return alpha === 1 ? own : behind(node.parentElement).map((under, i) => alpha * own[i] + (1 - alpha) * under)
    }
    const linear = value => (value <= 10 ? value / 255 / 12.92 : ((value / 255 + 0.055) / 1.055) ** 2.4)
    const luminance = ([red, green, blue]) => 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue) + 0.05
    const ratios = nodes.map(node => luminance(parse(getComputedStyle(node).color)) / luminance(behind(node)))
    return Math.min(...ratios.map(ratio => Math.max(ratio, 1 / ratio)))
}

async function checkLooks() {
    await visit("on a phone, what is opened comes into sight, and no two names look alike", async () => {
        const labels = await page.$$eval(".tile span", spans => spans.filter(span => span.textContent).map(span => ({
            label: span.textContent,
            name: span.parentNode.title.split("\n")[0].split(" › ").at(-1),
            fits: span.offsetWidth <= span.parentNode.offsetWidth && span.offsetHeight <= span.parentNode.offsetHeight,
        })))
        assert(labels.some(({ label }) => label.includes("…")))
        for (const one of labels) assert(one.fits && labels.every(other => other.label !== one.label || other.name === one.name), one.label)
        await click("#lists a", "Functions")
        assert(await page.$$eval("#ranking .name", cells => cells.every(cell => cell.scrollWidth <= cell.clientWidth)))
        await click("#ranking a", "rarely")
        for (const selector of ["#name", "#source .linked"])
            assert(await page.$eval(selector, node => node.getBoundingClientRect().top >= 0 && node.getBoundingClientRect().bottom <= innerHeight), selector)
        assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth))
    }, main.url, PHONE)

    for (const value of ["light", "dark"]) {
        await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value }])
        await visit(`hot cells and all other text have contrast in ${value} mode`, async () => {
            const contrast = await page.$$eval("td, a, .faint, dt", leastContrast)
            assert(contrast >= 4.5, `the least is ${contrast}`)
        })
    }
}

async function run() {
    const browser = await launchBrowser("chromium")
    try {
        page = await browser.newPage()
        page.on("pageerror", error => errors.push(error.message))
        for (const check of [checkFigures, checkFailures, checkFinding, checkLinks, checkLooks]) await check()
    } finally {
        await browser.close()
    }
}

run()
