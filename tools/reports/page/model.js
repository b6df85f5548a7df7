// What the report knows: the data that page.c gathers, and the indexes over it. The page's scripts are joined into
// one, which starts here.
"use strict"

/**
 * @typedef {[file: number, line: number]} Place
 * @typedef {{name: string, place?: Place}} Frame
 * @typedef {Frame[]} Origin The function that an instruction was written in, then each that it was inlined into.
 * @typedef {[address: number, mnemonic: string, operands: string, executions: number, cycles: number, target: number,
 *     origins: number[], remark: string]} InstructionData Folding and outlining give an instruction several origins.
 * @typedef {{name: string, kind: string, place?: Place, keeper?: number, address: number, size: number, flash: number,
 *     ram: number, code: InstructionData[]}} Part
 * @typedef {{name: string, flash: number, ram: number, children: SizeNode[], parts: number[]}} SizeNode
 * @typedef {{path: string, text: string, isUsers: boolean, isLibrary: boolean}} SourceFile
 *
 * @typedef {object} Run
 * @property {number} microseconds
 * @property {number} instructions
 * @property {number} cycles
 * @property {number} collections
 * @property {number} peakHeapBytes
 * @property {number} awakePercent
 * @property {[place: Place, cycles: number, withCalls: number][]} lines as `thumbc run --profile` counts them
 * @property {[part: number, place: Place, cycles: number][]} services what each of those lines spent below each part
 *
 * @typedef {{title: string, board: string, flashRoom: number, heapBytes: number, failure: string, run?: Run,
 *     sizes: SizeNode, files: SourceFile[], origins: Origin[], parts: Part[]}} ReportData
 *
 * @typedef {{address: number, mnemonic: string, operands: string, executions: number, cycles: number, target: number,
 *     origins: Origin[], remark: string, holder: Routine}} Instruction
 * @typedef {"flash" | "ram" | "cycles"} Measure
 * @typedef {Record<Measure, number>} Amounts
 * @typedef {Amounts & {name: string, kind: "package" | "file" | "part" | "other", hue: number, parent?: Tile,
 *     children: Tile[], routine?: Routine}} Tile
 *
 * @typedef {object} RoutineFacts Of a part of the image, or of a function that lives on only inside other parts.
 * @property {string} name
 * @property {string} kind
 * @property {number} copy tells apart, from 1, those of one name and file
 * @property {Place} [place]
 * @property {Instruction[]} code
 * @property {Part} [part]
 * @property {Tile} [tile]
 * @typedef {RoutineFacts & Amounts} Routine
 *
 * @typedef {{place: Place, cycles: number, withCalls: number, code: Instruction[]}} Line
 */

/** @type {ReportData} */
const report = JSON.parse(document.getElementById("data")?.textContent ?? "")

const FIRST_HUE = 210, GOLDEN_ANGLE = 137.5

/** @type {<Key, Value>(map: Map<Key, Value>, key: Key, make: () => Value) => Value} */
function lookUp(map, key, make) {
    const value = map.get(key) ?? make()
    map.set(key, value)
    return value
}

/** @type {(code: Instruction[], figure: "cycles" | "executions") => number} */
const total = (code, figure) => code.reduce((sum, instruction) => sum + instruction[figure], 0)

/** @type {(place: Place | undefined) => string} */
const pathOf = place => (place ? report.files[place[0]].path : "")

/** @type {Map<string, Routine[]>} */
const namesakes = new Map()

/** @type {(name: string, path: string) => Routine[]} */
const routinesCalled = (name, path) => lookUp(namesakes, JSON.stringify([name, path]), () => [])

/** @type {(name: string, kind: string, place: Place | undefined, part?: Part) => Routine} */
function addRoutine(name, kind, place, part) {
    const others = routinesCalled(name, pathOf(place))
    /** @type {Routine} */
    const routine = { name, kind, place, part, copy: others.length + 1, code: [], flash: part?.flash ?? 0, ram: part?.ram ?? 0, cycles: 0 }
    others.push(routine)
    return routine
}

/** In order of address. */
const parts = report.parts.map(part => {
    const holder = addRoutine(part.name, part.kind, part.place, part)
    holder.code = part.code.map(([address, mnemonic, operands, executions, cycles, target, origins, remark]) =>
        ({ address, mnemonic, operands, executions, cycles, target, remark, holder, origins: origins.map(index => report.origins[index]) }))
    holder.cycles = total(holder.code, "cycles")
    return holder
})
const instructions = parts.flatMap(part => part.code)

/** @type {(address: number) => Routine | undefined} */
function partAt(address) {
    let low = 0, high = parts.length
    while (low < high) {
        const middle = (low + high) >> 1
        if (report.parts[middle].address <= address) low = middle + 1
        else high = middle
    }
    return low && address < report.parts[low - 1].address + report.parts[low - 1].size ? parts[low - 1] : undefined
}

/** @type {Map<string, Line>} */
const lines = new Map()

/** @type {(place: Place) => Line} */
const lineAt = place => lookUp(lines, String(place), () => ({ place, cycles: 0, withCalls: 0, code: [] }))

/** @type {Routine[]} The functions that were inlined or folded, and have no part of their own. */
const absorbed = []

for (const instruction of instructions) {
    for (const { name, place, isOutermost } of instruction.origins.flatMap(origin =>
        origin.map(frame => ({ ...frame, isOutermost: frame === origin.at(-1) })))) {
        if (!place) continue
        const line = lineAt(place)
        if (line.code.at(-1) !== instruction) line.code.push(instruction)
        if (isOutermost && name === instruction.holder.name) continue
        let [routine] = routinesCalled(name, pathOf(place))
        if (!routine) absorbed.push((routine = addRoutine(name, isOutermost ? "folded function" : "inlined function", place)))
        if (routine.part || routine.code.at(-1) === instruction) continue
        routine.code.push(instruction)
        routine.cycles += instruction.cycles
        if (routine.place && place[1] < routine.place[1]) routine.place = place
    }
}

// The profile charges the library's time to the lines that called it, so the library's own lines are added up here.
for (const line of lines.values()) if (report.files[line.place[0]].isLibrary) line.cycles = total(line.code, "cycles")
for (const [place, cycles, withCalls] of report.run?.lines ?? []) Object.assign(lineAt(place), { cycles, withCalls })

/** The user's lines that ran, hottest first. */
const hotLines = (report.run?.lines ?? []).map(([place]) => lineAt(place))
    .filter(({ place }) => report.files[place[0]].isUsers)
    .sort((one, other) => other.cycles - one.cycles || other.withCalls - one.withCalls)

/** @type {Tile[]} */
const tiles = []

/** @type {(node: SizeNode, parent: Tile | undefined, hue: number) => Tile} */
function makeTile({ name, flash, ram, children, parts: indices }, parent, hue) {
    const kind = indices.length === 1 ? "part" : !parent || indices.length ? "other" : parent.parent ? "file" : "package"
    /** @type {Tile} */
    const tile = { name, kind, flash, ram, cycles: 0, hue, parent, children: [] }
    tiles.push(tile)
    if (kind === "part") {
        tile.routine = Object.assign(parts[indices[0]], { tile })
        tile.cycles = tile.routine.cycles
        return tile
    }
    const copies = indices.map(index => ({ ...report.parts[index], children: [], parts: [index] }))
    tile.children = [...children, ...copies].map((child, index) => makeTile(child, tile, parent ? hue : hue + GOLDEN_ANGLE * index))
    tile.cycles = tile.children.reduce((sum, child) => sum + child.cycles, 0)
    return tile
}

const root = makeTile({ ...report.sizes, name: "All" }, undefined, FIRST_HUE)

/** @type {(tile: Tile | undefined) => Tile[]} */
const lineage = tile => (tile ? [...lineage(tile.parent), tile] : [])

/** @type {(tile: Tile) => string[]} */
const tilePath = tile => lineage(tile).slice(1).map(step => step.name)

/** @type {(code: Instruction[]) => {holder: Routine, code: Instruction[]}[]} By the part that holds them, busiest first. */
function byHolder(code) {
    /** @type {Map<Routine, Instruction[]>} */
    const groups = new Map()
    for (const instruction of code) lookUp(groups, instruction.holder, () => []).push(instruction)
    return Array.from(groups, ([holder, code]) => ({ holder, code }))
        .sort((one, other) => total(other.code, "cycles") - total(one.code, "cycles") || other.code.length - one.code.length)
}
