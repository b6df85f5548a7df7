// `thumbc report`, used in headless Chromium. CHROMIUM names another browser.
const assert = require("assert")
const fs = require("fs")
const { scratchPath, test } = require("../harness.js")
const { THUMBC, succeed } = require("../processes")

const HOSTILE = `</script><script>document.title = "broken"</script> <!-- <img src=x> &amp; größe 🦔`
const lines = [
    `// ${HOSTILE}`,
    "function collatz(start: number): number {",
    "    let steps = 0",
    "    for (let value = start; value > 1; steps++) value = value % 2 ? 3 * value + 1 : value / 2",
    "    return steps",
    "}",
    "let total = 0",
    "for (let start = 1; start < 200; start++) total += collatz(start)",
    "if (total == 0) console.log(`never ${total}`)",
    `console.log({ "<b>": collatz }["<b>"](total) + '${HOSTILE}')`,
]
const HOT_LINE = 4, BRACE_LINE = 6, COLD_LINE = 9

const [source, page, stats] = [" <i>.ts", ".html", ".json"].map(ending => scratchPath(ending))
fs.writeFileSync(source, lines.join("\r\n"))
succeed(THUMBC, ["report", source, "-o", page])
succeed(THUMBC, ["run", source, "--stats", stats])
const figures = JSON.parse(fs.readFileSync(stats))

/* global addEventListener, document */
// Runs in the page, as a user who looks around, and returns what was seen.
async function visit() {
    const all = selector => Array.from(document.querySelectorAll(selector))
    const cells = rows => all(rows).map(row => Array.from(row.children, cell => cell.textContent))
    const text = selector => document.querySelector(selector).textContent
    const press = label => all("button").find(button => button.textContent === label).click()
    const follow = link => new Promise(done => (addEventListener("hashchange", done, { once: true }), link.click()))
    const area = box => box.width * box.height
    const seen = { title: document.title, totals: text("#totals"), foreign: all("img, i, b, [src], link").length }
    seen.source = cells("#source tr").slice(1)
    seen.assembly = cells("#assembly tr").slice(1)
    seen.linked = [cells("#source .linked"), cells("#assembly .linked")]
    seen.ranking = cells("#ranking tr").slice(1)
    seen.tiles = all(".tile").filter(tile => !tile.title.includes("›")).map(tile => ({
        bytes: Number(tile.title.split("\n")[1].replace(/\D/g, "")),
        share: area(tile.getBoundingClientRect()) / area(document.querySelector("#treemap").getBoundingClientRect()),
    }))
    all(".tile.folder")[0].click()
    seen.zoomed = { trail: all("#trail button").length, rows: all("#ranking a").length }
    press("All")
    press("Cycles")
    seen.heats = cells("#ranking tr").slice(1).map(row => parseFloat(row[3].replace("<", "")))
    press("Flash")
    Object.assign(document.querySelector("#search"), { value: "WRITE_BYTE" }).dispatchEvent(new Event("input"))
    await follow(all("#ranking a")[0])
    seen.found = { name: text("#name"), keepers: text("#keepers"), instructions: all("#assembly tr").length }
    return seen
}

function browse() {
    const copy = scratchPath(".html")
    const probe = `(${visit})().then(seen => document.body.replaceChildren("SEEN " + encodeURIComponent(JSON.stringify(seen))))`
    fs.writeFileSync(copy, `${fs.readFileSync(page, "utf8")}<script>${probe}</script>`)
    const options = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
        "--disable-component-update", "--disable-sync", `--user-data-dir=${scratchPath()}`, "--window-size=1280,800",
        "--virtual-time-budget=5000", "--dump-dom", ...(process.getuid() === 0 ? ["--no-sandbox"] : [])]
    const dom = succeed(process.env.CHROMIUM ?? "chromium-headless-shell", [...options, "file://" + copy])
    return JSON.parse(decodeURIComponent(/SEEN ([^<\s]+)</.exec(dom)[1]))
}

const seen = browse()

test("the source and its name stay text", () => {
    assert.deepStrictEqual(seen.source.map(row => row[2]), lines)
    assert.match(seen.title, /<i>.*: thumbc report$/)
    assert.strictEqual(seen.foreign, 0)
})

test("the totals are those of a run", () => {
    for (const figure of [figures.image_bytes, figures.instructions, figures.cycles])
        assert(seen.totals.includes(figure.toLocaleString("en")), `${figure} is not in ${seen.totals}`)
})

test("the treemap's areas are in proportion, and add up to the image", () => {
    assert.strictEqual(seen.tiles.reduce((sum, tile) => sum + tile.bytes, 0), figures.image_bytes)
    for (const { bytes, share } of seen.tiles) assert(Math.abs(share - bytes / figures.image_bytes) < 0.002)
})

test("the loop is hot, and what never ran has no heat", () => {
    const heat = seen.source.map(row => parseFloat(row[0]) || 0)
    assert(heat[HOT_LINE - 1] > 5 && heat[HOT_LINE - 1] > 10 * heat[COLD_LINE - 1], `the heat is ${heat}`)
    assert.strictEqual(seen.source[BRACE_LINE - 1][0], "")
})

test("it opens on the hottest code, with a line and its instructions marked", () => {
    const [sourceRows, assemblyRows] = seen.linked
    assert.strictEqual(sourceRows.length, 1)
    assert(assemblyRows.length > 0 && assemblyRows.length < seen.assembly.length)
    assert(assemblyRows.some(row => Number(row[1].replace(/,/g, "")) > 8000))
})

test("a click zooms in, and the measure orders the list", () => {
    assert(seen.zoomed.trail === 2 && seen.zoomed.rows < seen.ranking.length)
    assert.deepStrictEqual(seen.heats, [...seen.heats].sort((a, b) => b - a))
})

test("a search leads to a runtime function, its code and what keeps it", () => {
    assert.strictEqual(seen.found.name, "board_write_byte")
    assert.match(seen.found.keepers, /^Kept by .* ← /)
    assert(seen.found.instructions > 3)
})
