// The steps from a pupil's project to an image: open it, pick a device, compile. Each is a command of thumbc's.
import { onEdit, showDiagnostics, showSources } from "./editor.js"
import { byId, element } from "./elements.js"
import { hideResult, showResult } from "./result.js"
import { runCommand } from "./runner.js"

/** @typedef {import("../shared/types.js").Board} Board */
/** @typedef {import("./files.js").Files} Files */

/**
 * @typedef {object} Project
 * @property {string} name
 * @property {string} target
 * @property {Map<string, string>} sources
 * @property {string} input what thumbc is given to compile the sources
 * @property {{input: string, files: Files}} [saved] the file that they came from, until one of them is edited
 */

const FOLDER = "project", STATISTICS = "statistics.json", REPORT = "report.html"

// The same limit as thumbc's, so that a film dropped by mistake is not read first.
const MOST_MEGABYTES = 32

const EXAMPLES = [
    { name: "heart", title: "Heart (micro:bit)", target: "microbit", folder: "microbit", files: ["heart.ts"] },
    { name: "bricks", title: "Bricks (Arcade)", target: "arcade", folder: "bricks", files: ["main.ts", "pxt.json"] },
    { name: "platformer", title: "Platformer (Arcade)", target: "arcade", folder: "platformer", files: ["main.ts", "pxt.json"] },
]

const status = byId("status", HTMLElement), progress = byId("progress", HTMLProgressElement)
const device = byId("device", HTMLSelectElement), inside = byId("inside", HTMLDetailsElement)
const picker = byId("file", HTMLInputElement), report = byId("report", HTMLIFrameElement)
const encoder = new TextEncoder(), decoder = new TextDecoder()

/** @type {Project | undefined} */
let project
/** @type {Board[]} */
let boards = []
// What the pupil asked for last. The work of any earlier request ends at its next step.
let request = new AbortController()

/** Gives `work` a signal that the next request aborts. @param {(signal: AbortSignal) => Promise<string>} work gives the last word */
async function perform(work) {
    request.abort()
    const { signal } = (request = new AbortController())
    progress.hidden = false
    const outcome = await work(signal).catch(error => `That did not work: ${error.message}`)
    if (signal.aborted) return
    status.textContent = outcome
    progress.hidden = true
}

/** @param {AbortSignal} signal @param {string} activity @param {string[]} words @param {Files} [files] */
async function thumbc(signal, activity, words, files = new Map()) {
    /** @param {import("./worker.js").Progress} news */
    function show({ notice, share }) {
        if (signal.aborted) return
        const text = notice ? `Now ${notice}. It is kept for next time.` : activity
        // A screen reader would repeat even the same text.
        if (status.textContent !== text) status.textContent = text
        if (share === undefined) progress.removeAttribute("value")
        else progress.value = share
    }
    show({})
    const outcome = await runCommand([words[0], "--json", ...words.slice(1)], files, show)
    signal.throwIfAborted()
    return outcome
}

/** @param {Project} opened @returns {{input: string, files: Files}} */
function inputOf({ saved, input, sources }) {
    return saved ?? { input, files: new Map(Array.from(sources, ([name, text]) => [`${FOLDER}/${name}`, encoder.encode(text)])) }
}

/** A message names a file by its path through the folder or the saved file. @param {import("../shared/types.js").Diagnostic[]} diagnostics */
function showMessages(diagnostics) {
    const prefix = `${project?.saved?.input ?? FOLDER}/`
    showDiagnostics(diagnostics.map(each => (each.file?.startsWith(prefix) ? { ...each, file: each.file.slice(prefix.length) } : each)))
}

/** @param {AbortSignal} signal @param {Project} opened */
async function drawReport(signal, opened) {
    const { input, files } = inputOf(opened)
    const words = ["report", "--no-run", "--board", device.value, "-o", REPORT, input]
    const page = (await thumbc(signal, "Drawing the sizes…", words, files)).files.get(REPORT)
    report.srcdoc = page ? decoder.decode(page) : "There are no sizes to show until the program compiles."
}

/** @param {AbortSignal} signal */
async function compile(signal) {
    const opened = project, board = boards.find(({ name }) => name === device.value)
    if (!opened || !board) return ""
    hideResult()
    showDiagnostics([])
    report.srcdoc = ""
    const { input, files } = inputOf(opened), output = `image.${board.format}`
    const words = ["build", "--board", board.name, "--stats", STATISTICS, "-o", output, input]
    const built = await thumbc(signal, `Compiling for ${board.title}…`, words, files)
    showMessages(built.diagnostics)
    const image = built.files.get(output)
    if (image) {
        /** @type {import("../shared/types.js").Sizes} */
        const sizes = JSON.parse(decoder.decode(built.files.get(STATISTICS)))
        showResult({ name: opened.name, image, after: sizes.image_bytes, before: sizes.saved_image_bytes, board })
    }
    inside.hidden = false
    const outcome = image ? `Compiled for ${board.title}.` : "The program was not compiled. The messages below say why."
    if (inside.open) await drawReport(signal, opened)
    return outcome
}

function close() {
    project = undefined
    byId("device-step", HTMLElement).hidden = inside.hidden = true
    hideResult()
    showSources(new Map())
    showDiagnostics([])
}

/** Keeps the device that was picked last, if it runs this kind of project. @param {AbortSignal} signal @param {Project} opened */
async function open(signal, opened) {
    if (!boards.length) boards = JSON.parse((await thumbc(signal, "Starting…", ["help", "boards"])).output)
    const choices = boards.filter(({ targets }) => targets.includes(opened.target))
    const chosen = choices.find(({ name }) => name === device.value) ?? choices.find(({ name }) => name === "microbit-v2")
    device.replaceChildren(...choices.map(board => new Option(board.title, board.name, false, board === chosen)))
    project = opened
    byId("project-name", HTMLElement).textContent = opened.name
    byId("device-step", HTMLElement).hidden = false
    showSources(opened.sources)
    return compile(signal)
}

/** @param {AbortSignal} signal @param {string} input a link, or the name of the one file @param {Files} files */
async function unpack(signal, input, files) {
    const unpacked = await thumbc(signal, "Opening…", ["import", "-o", FOLDER, "--", input], files)
    if (unpacked.status) {
        showDiagnostics(unpacked.diagnostics)
        return "The project was not opened. The message below says why."
    }
    /** @type {{name: string, target: string, files: string[]}} */
    const { name, target, files: names } = JSON.parse(unpacked.output)
    const sources = new Map(names.map(file => [file, decoder.decode(unpacked.files.get(`${FOLDER}/${file}`))]))
    return open(signal, { name, target, sources, input: FOLDER, saved: files.size ? { input, files } : undefined })
}

/** @param {File | undefined} file */
function openFile(file) {
    if (!file) return
    close()
    perform(async signal => {
        if (file.size > MOST_MEGABYTES << 20) return `${file.name} is over ${MOST_MEGABYTES} MB, so MakeCode did not save it.`
        const name = file.name.replace(/^-/, "_")
        return unpack(signal, name, new Map([[name, new Uint8Array(await file.arrayBuffer())]]))
    })
}

/** @param {typeof EXAMPLES[0]} example */
function openExample({ name, target, folder, files }) {
    close()
    perform(async signal => {
        const texts = await Promise.all(files.map(async file => (await fetch(`examples/${folder}/${file}`, { signal })).text()))
        const sources = new Map(files.map((file, index) => [file, texts[index]]))
        return open(signal, { name, target, sources, input: sources.has("pxt.json") ? FOLDER : `${FOLDER}/${files[0]}` })
    })
}

byId("examples", HTMLElement).append(...EXAMPLES.map(example => element("button", { onclick: () => openExample(example) }, example.title)))

picker.addEventListener("change", () => {
    openFile(picker.files?.[0])
    // So that choosing the same file again opens it again.
    picker.value = ""
})

// A file dropped anywhere counts: otherwise the browser would leave the page to show it.
for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"]))
    document.addEventListener(type, event => {
        if (!event.dataTransfer?.types.includes("Files")) return
        event.preventDefault()
        document.body.classList.toggle("dragging", type === "dragover")
        if (type === "drop") openFile(event.dataTransfer.files[0])
    })

byId("link-form", HTMLFormElement).addEventListener("submit", event => {
    event.preventDefault()
    close()
    perform(signal => unpack(signal, byId("link", HTMLInputElement).value.trim(), new Map()))
})

device.addEventListener("change", () => perform(compile))
byId("compile", HTMLButtonElement).addEventListener("click", () => perform(compile))

inside.addEventListener("toggle", () => {
    const opened = project, outcome = status.textContent ?? ""
    if (!inside.open || report.srcdoc || !opened || !progress.hidden) return
    perform(signal => drawReport(signal, opened).then(() => outcome))
})

onEdit(() => {
    if (project) project.saved = undefined
    hideResult()
    perform(async () => "The code has changed. Compile again to get its image.")
})
