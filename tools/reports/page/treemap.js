// The treemap, in the squarified layout of Bruls, Huizing and van Wijk.

/**
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 * @typedef {{tile: Tile, box: Box, isOpen: boolean}} Placed An open tile shows its children under a heading.
 */

const TILE_HEADING = 16, TILE_PADDING = 8
const CHARACTER_WIDTH = 6.7, LINE_HEIGHT = 14 // of the labels' font, whose characters are all as wide
const FEWEST_COLUMNS = 4, SHORTEST_CUT = 8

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

/** @type {(folder: Tile, box: Box) => Placed[]} */
function placeChildren(folder, whole) {
    const tiles = largestFirst(folder.children).filter(tile => tile[view.measure])
    return squarify(tiles.map(tile => tile[view.measure]), whole).flatMap((box, index) => {
        const tile = tiles[index], { x, y, width, height } = box
        const isOpen = tile.children.length > 0 && Math.min(width, height) > 3 * TILE_HEADING
        const inside = { x: x + 2, y: y + TILE_HEADING, width: width - 4, height: height - TILE_HEADING - 2 }
        return [{ tile, box, isOpen }, ...(isOpen ? placeChildren(tile, inside) : [])]
    })
}

/** @type {(placed: Placed) => {columns: number, rows: number}} How much text the tile has room for. */
const textRoom = ({ box, isOpen }) => ({
    columns: Math.floor((box.width - TILE_PADDING) / CHARACTER_WIDTH),
    rows: isOpen ? 1 : Math.floor((box.height - 2) / LINE_HEIGHT),
})

/** @type {(placed: Placed) => string} Names that share a class or a folder differ at the end, so most of that is kept. */
function fitName(placed) {
    const { tile } = placed, { columns, rows } = textRoom(placed), room = columns * rows
    if (columns < FEWEST_COLUMNS || rows < 1) return ""
    const name = [...(tile.kind === "file" && tile.name.length > columns ? baseName(tile.name) : tile.name)], head = Math.floor(room / 3)
    if (name.length <= room) return name.join("")
    return room < SHORTEST_CUT ? "" : [...name.slice(0, head), "…", ...name.slice(head + 1 - room)].join("")
}

/** @type {(placed: Placed, label: string) => HTMLElement} */
function drawTile(placed, label) {
    const { tile, box: { x, y, width, height }, isOpen } = placed, { columns, rows } = textRoom(placed)
    const amount = view.measure === "cycles" ? shareOfRun(tile.cycles) : digits(tile[view.measure]) + " B"
    const hasSpareRow = Math.ceil(label.length / columns) < rows
    const hasRoom = (hasSpareRow ? 0 : label.length + 2) + amount.length <= columns
    const drawn = linkTo(tile.routine ? showing(tile.routine) : zoomingTo(tile), element("span", "", label))
    if (label && hasRoom) drawn.append((hasSpareRow ? "\n" : "  ") + amount)
    drawn.className = isOpen ? "tile folder" : label ? "tile" : "tile speck"
    drawn.classList.toggle("chosen", !isOpen && lineage(view.routine?.tile).includes(tile))
    drawn.style.cssText = `left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px; --hue: ${tile.hue}`
    drawn.title = drawn.ariaLabel = tilePath(tile).join(" › ") + "\n" + amount
    return drawn
}

function drawTreemap() {
    const map = byId("treemap")
    const placed = placeChildren(view.zoom, { x: 0, y: 0, width: map.clientWidth, height: map.clientHeight })
    const labels = placed.map(fitName)
    // A label that could stand for two names is worse than none.
    /** @type {Map<string, Set<string>>} */
    const meanings = new Map()
    placed.forEach(({ tile }, index) => lookUp(meanings, labels[index], () => new Set()).add(tile.name))
    fill(map, placed.map((one, index) => drawTile(one, meanings.get(labels[index])?.size === 1 ? labels[index] : "")))
    fill(byId("trail"), lineage(view.zoom).map(tile => choice(zoomingTo(tile), tile.name, tile === view.zoom)))
    fill(byId("measures"), measures.map(measure => choice({ measure }, MEASURE_NAMES[measure], measure === view.measure)))
}
