// Draws a thumbc report from the data that page.c gathers. The program's text reaches the page only as text nodes.
// The URL's fragment is the address being looked at, so links and the back button work.
"use strict"

/**
 * @typedef {[file: number, line: number]} Place
 * @typedef {[address: number, mnemonic: string, operands: string, executions: number, cycles: number, target: number,
 *     places: Place[], remark: string]} Instruction  Its first place is its own line; the rest are inlined calls.
 * @typedef {{name: string, kind: string, place?: Place, keeper?: number, address: number, size: number,
 *     flash: number, ram: number, code: Instruction[]}} Part
 * @typedef {{name: string, flash: number, ram: number, children: SizeNode[], parts: number[]}} SizeNode
 * @typedef {{microseconds: number, instructions: number, collections: number, peakHeapBytes: number}} Run
 * @typedef {{title: string, board: string, flashSize: number, megahertz: number, heapBytes: number, run: Run,
 *     sizes: SizeNode, files: {path: string, text: string}[], parts: Part[]}} ReportData
 * @typedef {"flash" | "ram" | "cycles"} Measure
 * @typedef {Record<Measure, number> & {name: string, hue: number, parent?: Tile, children: Tile[], part?: Part}} Tile
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 */

/** @type {(id: string) => HTMLElement} */
const byId = id => /** @type {HTMLElement} */ (document.getElementById(id))

/** @type {ReportData} */
const report = JSON.parse(byId("data").textContent ?? "")

/** @type {Record<Measure, string>} */
const MEASURES = { flash: "Flash", ram: "RAM", cycles: "Cycles" }
const RANKING_ROWS = 300
const TILE_HEADING = 16
const FIRST_HUE = 210, GOLDEN_ANGLE = 137.5

/** @type {(tag: string, className: string, ...children: (Node | string)[]) => HTMLElement} */
function element(tag, className, ...children) {
    const made = document.createElement(tag)
    made.className = className
    made.append(...children)
    return made
}

/** @type {(address: number) => string} */
const hex = address => address.toString(16)

/** @type {(number: number) => string} */
const digits = number => number.toLocaleString("en")

/** @type {(part: number, whole: number) => string} */
const percent = (part, whole) => (part * 2000 < whole && part ? "<0.1" : ((100 * part) / (whole || 1)).toFixed(1)) + "%"

/** @type {(address: number, text: string) => HTMLElement} */
const linkTo = (address, text) => Object.assign(element("a", "", text), { href: "#" + hex(address) })

// Adding up

/** @type {Tile[]} The tiles that stand for one part each. */
const leaves = []

/** @type {(node: SizeNode, parent: Tile | undefined, hue: number) => Tile} */
function makeTile({ name, flash, ram, children, parts }, parent, hue) {
    /** @type {Tile} */
    const tile = { name, flash, ram, cycles: 0, hue, parent, children: [] }
    if (parts.length === 1) {
        tile.part = report.parts[parts[0]]
        tile.cycles = tile.part.code.reduce((sum, instruction) => sum + instruction[4], 0)
        leaves.push(tile)
        return tile
    }
    const namesakes = parts.map(index => ({ ...report.parts[index], children: [], parts: [index] }))
    tile.children = [...children, ...namesakes].map((child, index) => makeTile(child, tile, parent ? hue : hue + GOLDEN_ANGLE * index))
    tile.cycles = tile.children.reduce((sum, child) => sum + child.cycles, 0)
    return tile
}

const root = makeTile({ ...report.sizes, name: "All" }, undefined, FIRST_HUE)

/** @type {(tile: Tile | undefined) => Tile[]} */
const lineage = tile => (tile ? [...lineage(tile.parent), tile] : [])

// A line's cycles include those of the code inlined into it.
/** @type {Map<string, number>} */
const lineCycles = new Map()
for (const [, , , , cycles, , places] of report.parts.flatMap(part => part.code)) {
    for (const place of new Set(places.map(String))) lineCycles.set(place, (lineCycles.get(place) ?? 0) + cycles)
}

/** @type {(address: number) => Tile | undefined} */
const leafAt = address => leaves.find(({ part }) => part && address >= part.address && address < part.address + part.size)

const view = { measure: /** @type {Measure} */ ("flash"), zoom: root, chosen: leaves[0], file: -1 }

/** @type {(tiles: Tile[]) => Tile[]} */
const largestFirst = tiles => tiles.filter(tile => tile[view.measure]).sort((a, b) => b[view.measure] - a[view.measure])

/** @type {(tile: Tile) => string} */
const amount = tile => (view.measure === "cycles" ? percent(tile.cycles, root.cycles) : digits(tile[view.measure]) + " B")

// The treemap

/**
 * Divides a box among weights that are in falling order. Each strip lies along the shorter side that is left, and
 * takes more boxes for as long as that makes its thinnest one squarer.
 * @type {(weights: number[], box: Box) => Box[]}
 */
function squarify(weights, { x, y, width, height }) {
    const scale = (width * height) / weights.reduce((sum, weight) => sum + weight, 0)
    const areas = weights.map(weight => weight * scale)
    /** @type {Box[]} */
    const boxes = []
    while (boxes.length < areas.length) {
        const first = boxes.length, isColumn = width >= height, side = isColumn ? height : width
        /** @type {(total: number, last: number) => number} */
        const thinness = (total, last) => Math.max(areas[first] * (side / total) ** 2, (total / side) ** 2 / areas[last])
        let end = first + 1, total = areas[first]
        while (end < areas.length && thinness(total + areas[end], end) <= thinness(total, end - 1)) total += areas[end++]
        const depth = total / side
        let along = 0
        for (const area of areas.slice(first, end)) {
            const length = area / depth
            boxes.push(isColumn ? { x, y: y + along, width: depth, height: length } : { x: x + along, y, width: length, height: depth })
            along += length
        }
        if (isColumn) [x, width] = [x + depth, width - depth]
        else [y, height] = [y + depth, height - depth]
    }
    return boxes
}

/** @type {(tile: Tile, box: Box) => HTMLElement[]} */
function drawTile(tile, { x, y, width, height }) {
    const opens = tile.children.length > 0 && width > 3 * TILE_HEADING && height > 3 * TILE_HEADING
    const hasRoom = width > 2 * TILE_HEADING && height >= TILE_HEADING
    const drawn = element("div", "tile", hasRoom ? tile.name + (opens || height < 2 * TILE_HEADING ? "  " : "\n") + amount(tile) : "")
    drawn.classList.toggle("folder", opens)
    drawn.classList.toggle("speck", !hasRoom)
    drawn.classList.toggle("chosen", !opens && lineage(view.chosen).includes(tile))
    drawn.style.cssText = `left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px; --hue: ${tile.hue}`
    drawn.title = lineage(tile).slice(1).map(step => step.name).join(" › ") + "\n" + amount(tile)
    drawn.onclick = () => {
        if (tile.part) location.hash = hex(tile.part.address)
        else if (tile.children.length) zoomTo(tile)
    }
    const inside = { x: x + 2, y: y + TILE_HEADING, width: width - 4, height: height - TILE_HEADING - 2 }
    return [drawn, ...(opens ? drawChildren(tile, inside) : [])]
}

/** @type {(folder: Tile, box: Box) => HTMLElement[]} */
function drawChildren(folder, box) {
    const tiles = largestFirst(folder.children)
    return squarify(tiles.map(tile => tile[view.measure]), box).flatMap((part, index) => drawTile(tiles[index], part))
}

/** @type {(label: string, isPressed: boolean, onclick: () => void) => HTMLElement} */
const button = (label, isPressed, onclick) => Object.assign(element("button", "", label), { onclick, ariaPressed: String(isPressed) })

function drawSizes() {
    const map = byId("treemap")
    map.replaceChildren(...drawChildren(view.zoom, { x: 0, y: 0, width: map.clientWidth, height: map.clientHeight }))
    byId("trail").replaceChildren(...lineage(view.zoom).map(tile => button(tile.name, tile === view.zoom, () => zoomTo(tile))))
    byId("measures").replaceChildren(...Object.entries(MEASURES).map(([measure, label]) =>
        button(label, measure === view.measure, () => {
            view.measure = /** @type {Measure} */ (measure)
            drawSizes()
        })))
    drawRanking()
}

/** @type {(tile: Tile) => void} */
function zoomTo(tile) {
    view.zoom = tile
    drawSizes()
}

// The tables

/** @type {(...labels: string[]) => HTMLElement} A label that starts with # heads a column of numbers. */
const headings = (...labels) =>
    element("tr", "", ...labels.map(label => element("th", label.startsWith("#") ? "number" : "", label.replace("#", ""))))

/** @type {(number: number) => HTMLElement} */
const numberCell = number => element("td", "number", number ? digits(number) : "")

/** @type {(cycles: number, hottest: number) => HTMLElement} The root keeps lukewarm lines visible. */
function heatCell(cycles, hottest) {
    const cell = element("td", "number heat", cycles ? percent(cycles, root.cycles) : "")
    cell.style.setProperty("--heat", String(Math.sqrt(cycles / (hottest || 1))))
    cell.title = digits(cycles) + " cycles"
    return cell
}

/** @type {(numbers: number[]) => number} */
const greatest = numbers => numbers.reduce((a, b) => Math.max(a, b), 0)

/** @type {(table: HTMLElement, rows: HTMLElement[]) => void} A file may have more lines than a call can have arguments. */
function fillTable(table, rows) {
    table.replaceChildren()
    for (const row of rows) table.append(row)
}

function drawRanking() {
    const wanted = /** @type {HTMLInputElement} */ (byId("search")).value.toLowerCase()
    const matches = largestFirst(leaves).filter(leaf =>
        lineage(leaf).includes(view.zoom) && lineage(leaf).slice(1).some(tile => tile.name.toLowerCase().includes(wanted)))
    const hottest = greatest(leaves.map(leaf => leaf.cycles))
    const rows = matches.slice(0, RANKING_ROWS).map(leaf =>
        element("tr", leaf === view.chosen ? "chosen" : "", element("td", "", linkTo(leaf.part?.address ?? 0, leaf.name)),
            numberCell(leaf.flash), numberCell(leaf.ram), heatCell(leaf.cycles, hottest)))
    if (matches.length > rows.length) rows.push(element("tr", "", element("td", "foreign", `and ${digits(matches.length - rows.length)} more`)))
    fillTable(byId("ranking"), [headings("Name", "#Flash", "#RAM", "#Cycles"), ...rows])
}

// Source beside assembly. A row's `data-lines` lists the lines of the file on show that it belongs to.

/** @type {(places: Place[]) => number[]} */
const linesOnShow = places => places.filter(([file]) => file === view.file).map(([, line]) => line)

/** @type {(table: string, line: number | undefined) => HTMLElement[]} */
const rowsOfLine = (table, line) => Array.from(byId(table).querySelectorAll(`[data-lines~="${line}"]`))

/** @type {(line: number | undefined) => void} */
function highlight(line) {
    for (const row of Array.from(document.querySelectorAll(".linked"))) row.classList.remove("linked")
    for (const row of [...rowsOfLine("source", line), ...rowsOfLine("assembly", line)]) row.classList.add("linked")
}

/** @type {(row: HTMLElement | null | undefined) => void} Scrolls only the row's own pane. */
function reveal(row) {
    const pane = row?.closest(".scroll")
    if (row && pane) pane.scrollTop = row.offsetTop - pane.clientHeight / 3
}

/** @type {(part: Part) => void} */
function drawSource(part) {
    const file = report.files[view.file]
    byId("path").textContent = file?.path ?? "No source: this belongs to the runtime, or the compiler made it"
    const lines = file?.text.replace(/\r?\n$/, "").split(/\r?\n/) ?? []
    const cycles = lines.map((_, index) => lineCycles.get(String([view.file, index + 1])) ?? 0), hottest = greatest(cycles)
    /** @type {Map<number, number>} The first address of each line, in the chosen part if it has one. */
    const addresses = new Map()
    for (const [address, , , , , , places] of [part, ...report.parts].flatMap(other => other.code)) {
        for (const line of linesOnShow(places)) if (!addresses.has(line)) addresses.set(line, address)
    }
    const rows = lines.map((text, index) => {
        const address = addresses.get(index + 1)
        const row = element("tr", address ? "pickable" : "foreign", heatCell(cycles[index], hottest),
            element("td", "number", String(index + 1)), element("td", "", text))
        row.dataset.lines = String(index + 1)
        row.onmouseenter = () => highlight(index + 1)
        if (address) row.onclick = () => (location.hash = hex(address))
        return row
    })
    fillTable(byId("source"), file ? [headings("#Cycles", "#Line", ""), ...rows] : [])
}

/** @type {(instruction: Instruction, part: Part) => (Node | string)[]} Names what it calls or loads the address of. */
function spell([, mnemonic, operands, , , target, , remark], part) {
    const isLoad = mnemonic.startsWith("ldr"), reached = target ? leafAt(target)?.part : undefined
    const isNamed = reached && reached !== part && (!isLoad || (target & ~1) === reached.address)
    /** @type {(Node | string)[]} */
    const pieces = [mnemonic.padEnd(8)]
    if (isLoad && target) pieces.push(operands.replace(/\[.*/, "="), isNamed ? linkTo(reached.address, reached.name) : "0x" + hex(target))
    else if (target) pieces.push(operands.replace(/#.*/, ""), linkTo(target, isNamed ? reached.name : hex(target)))
    else pieces.push(operands)
    return remark ? [...pieces, element("span", "remark", remark)] : pieces
}

/** @type {(part: Part) => void} */
function drawAssembly(part) {
    const hottest = greatest(part.code.map(instruction => instruction[4]))
    const rows = part.code.map((instruction, index) => {
        const [address, , , executions, cycles, , places] = instruction
        const lines = linesOnShow(places), [file, line] = places[0] ?? []
        const starts = index === 0 || String(places[0]) !== String(part.code[index - 1][6][0])
        const place = places.length && starts ? (file === view.file ? "" : report.files[file].path.replace(/.*\//, "") + ":") + line : ""
        const row = element("tr", starts ? "starts" : "", heatCell(cycles, hottest), numberCell(executions),
            element("td", "number", hex(address)), element("td", "", ...spell(instruction, part)),
            element("td", "number", place && linkTo(address, place)))
        row.id = "at-" + hex(address)
        row.dataset.lines = lines.join(" ")
        row.onmouseenter = () => highlight(lines[0])
        return row
    })
    fillTable(byId("assembly"), rows.length ? [headings("#Cycles", "#Runs", "#Address", "", "#Line"), ...rows] : [])
}

/** @type {(leaf: Tile, part: Part) => void} */
function drawDetails(leaf, part) {
    byId("name").textContent = part.name
    byId("facts").textContent = [
        part.kind,
        part.flash && `${digits(part.flash)} bytes of flash`,
        part.ram && `${digits(part.ram)} bytes of RAM`,
        part.code.length && `${digits(leaf.cycles)} cycles (${percent(leaf.cycles, root.cycles)})`,
    ].filter(Boolean).join(" · ")
    /** @type {(Node | string)[]} */
    const chain = []
    for (let step = part; step.keeper !== undefined; ) {
        step = report.parts[step.keeper]
        chain.push(chain.length ? " ← " : "Kept by ", linkTo(step.address, step.name))
    }
    byId("keepers").replaceChildren(...chain)
}

// With no address given: the hottest instruction that has source, or else the largest part.
function startingAddress() {
    const code = report.parts.flatMap(part => part.code).filter(instruction => instruction[6].length)
    return code.sort((a, b) => b[4] - a[4])[0]?.[0] ?? largestFirst(leaves)[0].part?.address
}

function showAddress() {
    const asked = parseInt(location.hash.slice(1), 16), address = leafAt(asked) ? asked : startingAddress()
    const leaf = leafAt(address), part = leaf?.part
    if (!leaf || !part) return
    const places = part.code.find(instruction => instruction[0] === address)?.[6] ?? []
    const isInside = address === asked && address !== part.address
    const place = (isInside ? places[0] : address === asked ? part.place : places.at(-1)) ?? part.place ?? places[0]
    view.chosen = leaf
    view.file = place?.[0] ?? -1
    drawDetails(leaf, part)
    drawSource(part)
    drawAssembly(part)
    drawSizes()
    highlight(place?.[1])
    reveal(rowsOfLine("source", place?.[1])[0])
    reveal(document.getElementById("at-" + hex(address)))
}

function drawTotals() {
    const { run } = report
    const totals = {
        Flash: `${digits(root.flash)} bytes, ${percent(root.flash, report.flashSize)} of the chip's`,
        Heap: `${digits(run.peakHeapBytes)} of ${digits(report.heapBytes)} at most, ${digits(run.collections)} collections`,
        Run: `${digits(run.microseconds / 1000)} ms, ${percent(root.cycles, run.microseconds * report.megahertz)} busy`,
        Instructions: digits(run.instructions),
        Cycles: digits(root.cycles),
    }
    document.title = `${report.title}: thumbc report`
    byId("title").textContent = report.title
    byId("board").textContent = report.board
    byId("totals").append(...Object.entries(totals).map(([term, value]) => element("div", "", element("dt", "", term), element("dd", "", value))))
}

drawTotals()
showAddress()
byId("search").oninput = drawRanking
addEventListener("hashchange", showAddress)
addEventListener("resize", drawSizes)
