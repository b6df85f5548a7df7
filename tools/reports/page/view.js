// What is on show, and how the URL's fragment spells it. It holds names and no addresses, so a link means the same in
// a later build of the program, or else the page says what is missing.

/**
 * @typedef {"show" | "in" | "copy" | "file" | "line" | "zoom" | "measure" | "list" | "find"} Key
 * @typedef {Partial<Record<Key, string | number>>} Change An empty value takes its key out of the fragment.
 * @typedef {"lines" | "parts" | "files" | "packages"} ListName
 *
 * @typedef {object} View
 * @property {Measure} measure
 * @property {Tile} zoom
 * @property {ListName} list
 * @property {string} find
 * @property {Routine} [routine] the one that is described
 * @property {Routine} [holder] the part whose assembly is listed
 * @property {Line} [line] the one that is marked, in the file on show
 * @property {string[]} missing what the fragment names and this build lacks
 */

const ZOOM_JOINT = "›"

/** @type {Record<Measure, string>} */
const MEASURE_NAMES = { flash: "Flash", ram: "RAM", cycles: "Cycles" }
const measures = /** @type {Measure[]} */ (["flash", "ram", ...ifRun("cycles")])

/** @type {Record<ListName, string>} */
const LIST_NAMES = { lines: "Hot lines", parts: "Functions", files: "Files", packages: "Packages" }
const lists = /** @type {ListName[]} */ ([...(hotLines.length ? ["lines"] : []), "parts", "files", "packages"])

/** @type {(routine?: Routine, place?: Place) => Change} With no routine, the line's busiest one is shown. */
const showing = (routine, place) => ({
    show: routine?.name ?? "",
    in: pathOf(routine?.place),
    copy: routine && routine.copy > 1 ? routine.copy : "",
    file: pathOf(place),
    line: place?.[1] ?? "",
})

/** @type {(tile: Tile) => Change} */
const zoomingTo = tile => ({ zoom: tilePath(tile).join(ZOOM_JOINT) })

/** @type {(fragment: string, change: Change) => string} */
function changedFragment(fragment, change) {
    const words = new URLSearchParams(fragment)
    for (const [key, value] of Object.entries(change)) {
        if (value) words.set(key, String(value))
        else words.delete(key)
    }
    return String(words)
}

/** @type {(words: URLSearchParams, missing: string[]) => Tile} */
function readZoom(words, missing) {
    const path = words.get("zoom") ?? ""
    const tile = tiles.find(tile => zoomingTo(tile).zoom === path)
    if (!tile) missing.push(path)
    return tile ?? root
}

/** @type {(words: URLSearchParams, missing: string[]) => Routine | undefined} */
function readRoutine(words, missing) {
    const name = words.get("show")
    if (name === null) return undefined
    const routine = routinesCalled(name, words.get("in") ?? "")[Number(words.get("copy") ?? 1) - 1]
    if (!routine) missing.push(name)
    return routine
}

/** @type {(words: URLSearchParams, missing: string[]) => Place | undefined} */
function readPlace(words, missing) {
    const path = words.get("file"), line = Number(words.get("line"))
    if (path === null) return undefined
    const file = report.files.findIndex(file => file.path === path)
    if (file >= 0 && sourceLines(file)[line - 1] !== undefined) return [file, line]
    missing.push(`${path}:${words.get("line")}`)
    return undefined
}

/** @type {(fragment: string) => View} */
function readView(fragment) {
    const words = new URLSearchParams(fragment)
    /** @type {string[]} */
    const missing = []
    let routine = readRoutine(words, missing), place = readPlace(words, missing)
    if (!routine && !place) place = failingPlace ?? hotLines[0]?.place
    if (!routine && !place) {
        const largest = [...parts].sort((one, other) => other.flash - one.flash)
        routine = largest.find(({ kind, place }) => kind === "function" && place && report.files[place[0]].isUsers) ?? largest[0]
    }
    routine ??= place && byHolder(lineAt(place).code)[0]?.holder
    place ??= routine?.place
    return {
        measure: measures.find(measure => measure === words.get("measure")) ?? measures[0],
        zoom: readZoom(words, missing),
        list: lists.find(list => list === words.get("list")) ?? lists[0],
        find: words.get("find") ?? "",
        routine,
        holder: routine?.part ? routine : byHolder(routine?.code ?? [])[0]?.holder,
        line: place && lineAt(place),
        missing,
    }
}

/** @type {Map<number, string[]>} */
const splitFiles = new Map()

/** @type {(file: number) => string[]} */
const sourceLines = file => lookUp(splitFiles, file, () => report.files[file].text.replace(/\r?\n$/, "").split(/\r?\n/))

/** The lines of the failure's text. Each call in its trace has a place. */
const failureLines = report.failure.trimEnd().split("\n").map(text => {
    const [, path, line] = /^ {4}at .* \((.*):(\d+):\d+\)/.exec(text) ?? []
    const file = report.files.findIndex(file => file.path === path)
    return { text, place: file < 0 ? undefined : /** @type {Place} */ ([file, Number(line)]) }
})
const failingPlace = failureLines.find(({ place }) => place && report.files[place[0]].isUsers)?.place

/** @type {View} */
let view = readView("")

/** @type {<Thing extends Amounts>(things: Thing[]) => Thing[]} */
const largestFirst = things => [...things].sort((one, other) => other[view.measure] - one[view.measure] || other.flash - one.flash)
