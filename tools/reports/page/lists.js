// The list beside the treemap: hot lines, functions, files, packages, or what a search found.

/** @typedef {Amounts & {name: string, where: string, change: Change, isChosen: boolean}} Entry */

const LIST_ROWS = 300

/** @type {(routine: Routine) => Entry} */
function routineEntry(routine) {
    const { flash, ram, cycles, part, place, kind, tile } = routine, name = tile?.name ?? routine.name
    const where = part && place ? baseName(pathOf(place)) : place ? `${kind}, ${baseName(pathOf(place))}` : kind
    return { name, flash, ram, cycles, where, change: showing(routine), isChosen: routine === view.routine }
}

/** @type {(tile: Tile) => Entry} */
function folderEntry(tile) {
    const { name, flash, ram, cycles, kind } = tile
    return { name, flash, ram, cycles, where: kind, change: { ...zoomingTo(tile), list: "parts", find: "" }, isChosen: tile === view.zoom }
}

/** @type {(rows: HTMLElement[], count: number) => HTMLElement[]} */
const withRest = (rows, count) =>
    count > rows.length ? [...rows, element("tr", "", element("td", "faint", `and ${digits(count - rows.length)} more`))] : rows

/** @type {(entries: Entry[]) => HTMLElement[]} */
function entryRows(entries) {
    const hottest = mostCycles(entries)
    const rows = largestFirst(entries).slice(0, LIST_ROWS).map(({ name, where, change, isChosen, flash, ram, cycles }) =>
        element("tr", isChosen ? "chosen" : "", element("td", "name", linkTo(change, name), " ", element("span", "faint", where)),
            numberCell(flash), numberCell(ram), ...ifRun(heatCell(cycles, hottest))))
    return rows.length ? [headings("Name", "#Flash", "#RAM", ...ifRun("#Cycles")), ...withRest(rows, entries.length)] : []
}

function hotLineRows() {
    const rows = hotLines.slice(0, LIST_ROWS).map(line => {
        const { place, cycles, withCalls } = line
        const text = element("span", "excerpt", sourceLines(place[0])[place[1] - 1].trim())
        return element("tr", line === view.line ? "chosen" : "", element("td", "name", linkTo(showing(undefined, place), placeName(place)), text),
            heatCell(cycles, hotLines[0].cycles), element("td", "number", shareOfRun(withCalls)))
    })
    return [headings("Line", "#Cycles", "#With calls"), ...withRest(rows, hotLines.length)]
}

/** @type {(text: string) => Entry[]} Every word must occur in the name or the file. Measure and zoom leave nothing out. */
function search(text) {
    const words = text.toLowerCase().split(/\s+/)
    const matches = (/** @type {string} */ name) => words.every(word => name.toLowerCase().includes(word))
    return [
        ...tiles.filter(({ kind, name }) => (kind === "file" || kind === "package") && matches(name)).map(folderEntry),
        ...[...parts, ...absorbed].filter(({ name, place, tile }) => matches(`${name} ${tile?.name ?? ""} ${pathOf(place)}`)).map(routineEntry),
    ]
}

/** @type {() => {caption: string, rows: HTMLElement[]}} */
function makeList() {
    const wanted = view.find.trim()
    if (wanted) {
        const found = search(wanted)
        const caption = found.length
            ? `${digits(found.length)} found in the whole image`
            : `Nothing in the image is called “${wanted}”. What a program never uses is left out.`
        return { caption, rows: entryRows(found) }
    }
    if (view.list === "lines") return { caption: "Your lines, with what they spend in the library and the runtime", rows: hotLineRows() }
    if (view.list !== "parts") {
        const kind = view.list === "files" ? "file" : "package"
        return { caption: "In the whole image", rows: entryRows(tiles.filter(tile => tile.kind === kind).map(folderEntry)) }
    }
    const inside = parts.filter(({ tile }) => lineage(tile).includes(view.zoom))
    return { caption: view.zoom === root ? "In the whole image" : `Only in ${view.zoom.name}`, rows: entryRows(inside.map(routineEntry)) }
}

function drawList() {
    const { caption, rows } = makeList()
    fill(byId("lists"), lists.map(list => choice({ list, find: "" }, LIST_NAMES[list], list === view.list && !view.find.trim())))
    byId("caption").textContent = caption
    fill(byId("ranking"), rows)
}
