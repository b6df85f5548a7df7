// The project's files in a text box, and the compiler's messages on their lines.
import { byId, element } from "./elements.js"

/** @typedef {import("../shared/types.js").Diagnostic} Diagnostic */

const section = byId("source", HTMLElement), chooser = byId("source-file", HTMLSelectElement)
const box = byId("text", HTMLTextAreaElement), lines = byId("lines", HTMLElement), list = byId("messages", HTMLElement)

// Pictures make lines of any length, and one mistake can cause many messages.
const EXCERPT_MARGIN = 80, MOST_MESSAGES = 50

/** @type {Map<string, string>} */
let files = new Map()
/** @type {Diagnostic[]} */
let diagnostics = []

const linesOf = (/** @type {string} */ text) => text.split(/\r\n?|\n/)

function drawLines() {
    const rows = linesOf(box.value).map(() => element("div", {}))
    for (const { file, line, severity } of diagnostics)
        if (file === chooser.value && line) rows[line - 1]?.classList.add(severity)
    const layer = document.createDocumentFragment()
    for (const row of rows) layer.append(row)
    lines.replaceChildren(layer)
    lines.scrollTop = box.scrollTop
}

/** @param {string} name */
function showFile(name) {
    chooser.value = name
    box.value = files.get(name) ?? ""
    box.scrollTop = 0
    drawLines()
}

/** @param {string} file @param {number} line */
function scrollTo(file, line) {
    if (chooser.value !== file) showFile(file)
    const row = /** @type {HTMLElement | undefined} */ (lines.children[line - 1])
    box.scrollTop = lines.scrollTop = (row?.offsetTop ?? 0) - box.clientHeight / 3
}

/** @param {string} file @param {number} line @param {number} column */
function moveCursor(file, line, column) {
    if (chooser.value !== file) showFile(file)
    const start = linesOf(box.value).slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0)
    box.setSelectionRange(start + column - 1, start + column - 1)
    box.focus()
    scrollTo(file, line)
}

/** The line of a message, with its subject marked. Columns count characters. @param {Diagnostic} diagnostic @param {string} text */
function excerpt({ line = 1, column = 1, end_line, end_column = 1 }, text) {
    const characters = Array.from(linesOf(text)[line - 1] ?? "")
    const start = column - 1, end = end_line === line ? end_column - 1 : characters.length
    const part = (/** @type {number} */ from, /** @type {number} */ to) => characters.slice(Math.max(from, 0), to).join("")
    return element("pre", {}, part(start - EXCERPT_MARGIN, start), element("mark", {}, part(start, end)), part(end, end + EXCERPT_MARGIN))
}

/** @param {Diagnostic} diagnostic */
function describe(diagnostic) {
    const { severity, message, help, file, line, column = 1 } = diagnostic
    const item = element("li", { className: severity }, element("p", {}, element("strong", {}, severity + ": "), message))
    if (file && line) {
        const text = files.get(file), place = `${file}, line ${line}`
        if (text === undefined) item.append(element("p", {}, place))
        else item.append(element("button", { onclick: () => moveCursor(file, line, column) }, place), excerpt(diagnostic, text))
    }
    if (help) item.append(element("p", {}, help))
    return item
}

/** Errors come first. @param {Diagnostic[]} found */
export function showDiagnostics(found) {
    diagnostics = [...found.filter(each => each.severity === "error"), ...found.filter(each => each.severity !== "error")]
    list.replaceChildren(...diagnostics.slice(0, MOST_MESSAGES).map(describe))
    if (diagnostics.length > MOST_MESSAGES) list.append(element("li", {}, `${diagnostics.length - MOST_MESSAGES} more are not shown.`))
    drawLines()
    const first = diagnostics.find(({ severity, file }) => severity === "error" && files.has(file ?? ""))
    if (first?.file && first.line && document.activeElement !== box) scrollTo(first.file, first.line)
}

/** Edits go straight into the map. @param {Map<string, string>} sources */
export function showSources(sources) {
    files = sources
    section.hidden = !files.size
    chooser.replaceChildren(...Array.from(files.keys(), name => new Option(name, name)))
    showFile(files.has("main.ts") ? "main.ts" : chooser.value)
}

/** @param {() => void} listener */
export const onEdit = listener => box.addEventListener("input", listener)

chooser.addEventListener("change", () => showFile(chooser.value))
box.addEventListener("scroll", () => (lines.scrollTop = box.scrollTop))
box.addEventListener("input", () => {
    files.set(chooser.value, box.value)
    // The marks would now be on the wrong lines.
    diagnostics = diagnostics.filter(({ file }) => file !== chooser.value)
    drawLines()
})
