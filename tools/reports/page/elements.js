// Makes the page's elements. The program's text reaches them only as text nodes.

/** @typedef {Node | string} Content */

/** @type {(id: string) => HTMLElement} */
const byId = id => /** @type {HTMLElement} */ (document.getElementById(id))

/** @type {(parent: ParentNode, selector: string) => HTMLElement[]} */
const select = (parent, selector) => Array.from(parent.querySelectorAll(selector))

/** @type {(tag: string, className: string, ...children: Content[]) => HTMLElement} */
function element(tag, className, ...children) {
    const made = document.createElement(tag)
    made.className = className
    made.append(...children)
    return made
}

/** @type {(parent: HTMLElement, children: Content[]) => void} A file may have more lines than a call can have arguments. */
function fill(parent, children) {
    parent.replaceChildren()
    for (const child of children) parent.append(child)
}

/** @type {WeakMap<Element, Change>} */
const linkChanges = new WeakMap()

/** @type {(change: Change, content: Content) => HTMLElement} Its `href` is completed when it is pointed at. */
function linkTo(change, content) {
    const link = Object.assign(element("a", "", content), { href: "#", tabIndex: -1 })
    linkChanges.set(link, change)
    return link
}

/** @type {(change: Change, label: string, isCurrent: boolean) => HTMLElement} One of a row of links that look like buttons. */
const choice = (change, label, isCurrent) => Object.assign(linkTo(change, label), { className: "choice", ariaCurrent: String(isCurrent) })

/** @type {(address: number) => string} */
const hex = address => address.toString(16)

/** @type {(number: number) => string} */
const digits = number => number.toLocaleString("en")

/** @type {(part: number, whole: number) => string} */
const percent = (part, whole) => (part * 2000 < whole && part ? "<0.1" : ((100 * part) / (whole || 1)).toFixed(1)) + "%"

/** @type {(cycles: number) => string} */
const shareOfRun = cycles => percent(cycles, report.run?.cycles ?? 0)

/** @type {(path: string) => string} */
const baseName = path => path.replace(/.*\//, "")

/** @type {(place: Place) => string} */
const placeName = place => `${baseName(pathOf(place))}:${place[1]}`

/** @type {<Thing>(...things: Thing[]) => Thing[]} For what only a report with a run shows. */
const ifRun = (...things) => (report.run ? things : [])

/** @type {(...labels: string[]) => HTMLElement} A label that starts with # heads a column of numbers. */
const headings = (...labels) =>
    element("tr", "", ...labels.map(label => element("th", label.startsWith("#") ? "number" : "", label.replace("#", ""))))

/** @type {(number: number) => HTMLElement} */
const numberCell = number => element("td", "number", number ? digits(number) : "")

/** @type {(cycles: number, hottest: number) => HTMLElement} The root keeps lukewarm lines visible. */
function heatCell(cycles, hottest) {
    const cell = element("td", "number heat", cycles ? shareOfRun(cycles) : "")
    cell.style.setProperty("--heat", String(Math.sqrt(cycles / (hottest || 1))))
    cell.title = digits(cycles) + " cycles"
    return cell
}

/** @type {(things: {cycles: number}[]) => number} */
const mostCycles = things => things.reduce((most, { cycles }) => Math.max(most, cycles), 0)

/** @type {(row: HTMLElement | null | undefined, evenIfInSight: boolean) => void} Scrolls only the row's own pane. */
function reveal(row, evenIfInSight) {
    const pane = row?.closest(".scroll")
    if (!row || !pane) return
    const top = row.offsetTop - pane.scrollTop
    if (evenIfInSight || top < row.offsetHeight || top > pane.clientHeight - row.offsetHeight) pane.scrollTop = row.offsetTop - pane.clientHeight / 3
}
