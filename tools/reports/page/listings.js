// The chosen function: what it is, what leads to it, and its source beside its assembly.

const LEADS_SHOWN = 8

/** @type {(instruction: Instruction) => Place[]} */
const placesOf = ({ origins }) => origins.flat().flatMap(({ place }) => (place ? [place] : []))

/** @type {(instruction: Instruction) => Place | undefined} Its innermost line in the file on show, or else in the user's files. */
function bestPlace(instruction) {
    const places = placesOf(instruction)
    return places.find(([file]) => file === view.line?.place[0]) ?? places.find(([file]) => report.files[file].isUsers) ?? places[0]
}

/** @type {(line: Line | undefined) => void} Marks a line of the file on show, and its instructions. */
function highlight(line) {
    for (const row of select(document, ".linked")) row.classList.remove("linked")
    const ids = line ? ["line-" + line.place[1], ...line.code.map(({ address }) => "at-" + hex(address))] : []
    for (const id of ids) document.getElementById(id)?.classList.add("linked")
}

/** @type {(file: number | undefined) => void} */
function drawSource(file) {
    const absence = "No source: this belongs to the runtime, or the compiler made it"
    byId("path").textContent = file === undefined ? absence : report.files[file].path
    if (file === undefined) return fill(byId("source"), [])
    const texts = sourceLines(file), own = texts.map((_, index) => lineAt([file, index + 1])), hottest = mostCycles(own)
    const rows = own.map((line, index) => {
        const link = linkTo(showing(undefined, line.place), String(index + 1))
        const withCalls = element("td", "number wide", line.withCalls ? shareOfRun(line.withCalls) : "")
        const row = element("tr", line.code.length ? "" : "faint", ...ifRun(heatCell(line.cycles, hottest), withCalls),
            element("td", "number", link), element("td", "", texts[index]))
        row.id = "line-" + (index + 1)
        row.onmouseenter = link.onfocus = () => highlight(line)
        // A drag that selects text is not a click.
        row.onclick = event => void (event.target !== link && getSelection()?.isCollapsed && link.click())
        return row
    })
    const heading = headings(...ifRun("#Cycles", "#With calls"), "#Line", "")
    if (report.run) heading.children[1].classList.add("wide")
    fill(byId("source"), [heading, ...rows])
}

/** @type {(address: number) => HTMLElement} A branch inside a routine moves through the listing, and is no new view. */
function localLink(address) {
    const link = linkTo({}, hex(address))
    link.onclick = event => {
        event.preventDefault()
        const row = document.getElementById("at-" + hex(address))
        reveal(row, false)
        row?.querySelector("a")?.focus({ preventScroll: true })
    }
    return link
}

/** @type {(instruction: Instruction) => Routine | undefined} What it calls, or loads the address of. */
function reachedBy({ mnemonic, target, holder }) {
    const reached = target ? partAt(target) : undefined
    const isStart = (target & ~1) === reached?.part?.address
    return reached !== holder && (isStart || !mnemonic.startsWith("ldr")) ? reached : undefined
}

/** @type {(instruction: Instruction) => Content[]} */
function spell(instruction) {
    const { mnemonic, operands, target, remark } = instruction
    const reached = reachedBy(instruction), name = reached && linkTo(showing(reached), reached.name)
    const words = !target ? [operands]
        : mnemonic.startsWith("ldr") ? [operands.replace(/\[.*/, "="), name ?? "0x" + hex(target)]
        : [operands.replace(/#.*/, ""), name ?? localLink(target)]
    return [mnemonic.padEnd(8), ...words, ...(remark ? [element("span", "remark faint", remark)] : [])]
}

function drawAssembly() {
    const { holder, line } = view, code = holder?.code ?? [], hottest = mostCycles(code)
    byId("holder").textContent = code.length ? `Assembly of ${holder?.name}` : "No assembly"
    const places = code.map(bestPlace)
    const rows = code.map((instruction, index) => {
        const { address, executions, cycles } = instruction, place = places[index]
        const starts = String(place) !== String(places[index - 1]), isOnShow = place && place[0] === line?.place[0]
        const link = linkTo(showing(holder, place), hex(address))
        const row = element("tr", starts ? "starts" : "", ...ifRun(heatCell(cycles, hottest), numberCell(executions)),
            element("td", "number", link), element("td", "", ...spell(instruction)),
            element("td", "number", place && starts ? (isOnShow ? String(place[1]) : placeName(place)) : ""))
        row.id = "at-" + hex(address)
        row.onmouseenter = link.onfocus = () => highlight(isOnShow ? lineAt(place) : undefined)
        return row
    })
    fill(byId("assembly"), rows.length ? [headings(...ifRun("#Cycles", "#Runs"), "#Address", "", "#Line"), ...rows] : [])
}

/** @type {(id: string, heading: string, joint: string, leads: Content[][]) => void} */
function drawLeads(id, heading, joint, leads) {
    fill(byId(id), leads.flatMap((lead, index) => [index ? joint : heading + " ", ...lead]))
}

/** @type {(leads: Content[][]) => Content[][]} */
const firstLeads = leads => (leads.length > LEADS_SHOWN ? [...leads.slice(0, LEADS_SHOWN), [`${digits(leads.length - LEADS_SHOWN)} more`]] : leads)

/** @type {(routine: Routine | undefined) => Content[][]} The program's lines whose time went into it. */
function findClients(routine) {
    const services = (report.run?.services ?? []).filter(([part]) => parts[part] === routine).sort((one, other) => other[2] - one[2])
    return services.map(([, place, cycles]) => [linkTo(showing(undefined, place), placeName(place)), " " + shareOfRun(cycles)])
}

/** @type {(routine: Routine | undefined) => Content[][]} */
function findCallers(routine) {
    return byHolder(instructions.filter(instruction => routine && reachedBy(instruction) === routine))
        .map(({ holder, code }) => ({ holder, count: total(code, "executions"), site: code.reduce((a, b) => (b.executions > a.executions ? b : a)) }))
        .sort((one, other) => other.count - one.count)
        .map(({ holder, count, site }) => [linkTo(showing(holder, bestPlace(site)), holder.name), count ? ` ${digits(count)}×` : ""])
}

/** @type {(routine: Routine | undefined) => Content[][]} */
function findKeepers(routine) {
    const keeper = routine?.part?.keeper
    return keeper === undefined ? [] : [[linkTo(showing(parts[keeper]), parts[keeper].name)], ...findKeepers(parts[keeper])]
}

function drawDetails() {
    const { routine, holder, line } = view
    byId("name").textContent = routine?.name ?? (line ? placeName(line.place) : "")
    byId("facts").textContent = !routine ? "This line has no code of its own in the image" : [
        routine.kind,
        routine.flash && `${digits(routine.flash)} bytes of flash`,
        routine.ram && `${digits(routine.ram)} bytes of RAM`,
        routine.cycles && `${digits(routine.cycles)} cycles (${shareOfRun(routine.cycles)})`,
    ].filter(Boolean).join(" · ")
    const isAbsorbed = routine && !routine.part
    const copies = byHolder((isAbsorbed ? routine : line)?.code ?? []).filter(copy => isAbsorbed || copy.holder !== holder)
    drawLeads("copies", isAbsorbed ? "Its code is in" : "This line is also in", ", ",
        firstLeads(copies.map(copy => [linkTo(showing(copy.holder, line?.place), copy.holder.name)])))
    drawLeads("clients", "Runs for", ", ", firstLeads(findClients(routine)))
    drawLeads("callers", "Used by", ", ", firstLeads(findCallers(routine)))
    drawLeads("keepers", "Kept by", " ← ", findKeepers(routine))
}

/** @type {(before: View | undefined) => void} */
function drawListings(before) {
    const file = view.line?.place[0], isNewFile = !before || file !== before.line?.place[0]
    const isNewCode = isNewFile || view.holder !== before.holder
    if (isNewFile) drawSource(file)
    if (isNewCode) drawAssembly()
    drawDetails()
    highlight(view.line)
    reveal(select(byId("source"), ".linked")[0], isNewFile)
    if (isNewCode || !byId("assembly").contains(document.activeElement))
        reveal(select(byId("assembly"), ".linked")[0] ?? select(byId("assembly"), "tr")[0], isNewCode)
}
