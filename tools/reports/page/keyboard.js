// Each group of links is one stop of the Tab key, and the arrow keys move inside it.

const PAGE_ROWS = 15

/** @type {Record<string, number>} How far each key moves. */
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -1, ArrowDown: 1, PageUp: -PAGE_ROWS, PageDown: PAGE_ROWS, Home: -Infinity, End: Infinity }

const groups = select(document, "[data-group]")

/** @type {(group: HTMLElement, link: HTMLElement | undefined) => void} */
function setTabStop(group, link) {
    for (const old of select(group, 'a[tabindex="0"]')) old.tabIndex = -1
    if (link) link.tabIndex = 0
}

/** @type {(group: HTMLElement) => HTMLElement | undefined} */
const currentLink = group => select(group, "a.chosen, .chosen a, .linked a, [aria-current=true]")[0] ?? select(group, "a")[0]

/** @type {(group: HTMLElement, event: KeyboardEvent) => void} In a table, only left and right go to a row's other links. */
function moveFocus(group, event) {
    const step = STEPS[event.key]
    if (!step || event.altKey || event.ctrlKey || event.metaKey) return
    event.preventDefault()
    const rows = /Left|Right/.test(event.key) ? [] : select(group, "tr:has(a)"), stops = rows.length ? rows : select(group, "a")
    const index = stops.findIndex(stop => stop.contains(document.activeElement))
    const next = stops[Math.max(0, Math.min(stops.length - 1, index + step))]
    const link = rows.length ? select(next, "a")[0] : next
    link.focus()
}

/**
 * Redraws, and gives the focus back: to the same link, or else to its group, or else to the name of what was opened.
 * @type {(redraw: () => void) => void}
 */
function keepingFocus(redraw) {
    const focused = document.activeElement, group = groups.find(group => group.contains(focused))
    const meaning = (/** @type {Element | null} */ link) => JSON.stringify(link && linkChanges.get(link))
    redraw()
    for (const other of groups) if (!other.contains(document.activeElement)) setTabStop(other, currentLink(other))
    if (!group || focused?.isConnected) return
    const wanted = meaning(focused), heir = select(group, "a").find(link => meaning(link) === wanted) ?? currentLink(group) ?? byId("name")
    heir.focus({ preventScroll: true })
}

for (const group of groups) {
    group.addEventListener("keydown", event => moveFocus(group, event))
    group.addEventListener("focusin", event => setTabStop(group, /** @type {HTMLElement} */ (event.target)))
}
