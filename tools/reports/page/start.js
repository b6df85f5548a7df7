// Draws the page, and follows its links and the browser's history.

const searchField = /** @type {HTMLInputElement} */ (byId("search"))
let fragment = location.hash.slice(1)

function drawHeader() {
    const { run } = report
    const totals = {
        Flash: `${digits(root.flash)} of ${digits(report.flashRoom)} bytes (${percent(root.flash, report.flashRoom)})`,
        Heap: run ? `${digits(run.peakHeapBytes)} of ${digits(report.heapBytes)} bytes at most, ${digits(run.collections)} collections`
            : `${digits(report.heapBytes)} bytes`,
        ...(run && {
            Run: `${digits(run.microseconds / 1000)} ms, ${run.awakePercent.toFixed(1)}% busy`,
            Instructions: digits(run.instructions),
            Cycles: digits(run.cycles),
        }),
    }
    document.title = `${report.title}: thumbc report`
    byId("title").textContent = report.title
    byId("board").textContent = report.board
    fill(byId("totals"), Object.entries(totals).map(([term, value]) => element("div", "", element("dt", "", term), element("dd", "", value))))
    byId("failure").hidden = !report.failure
    fill(byId("failure"), failureLines.flatMap(({ text, place }) => [place ? linkTo(showing(undefined, place), text) : text, "\n"]))
}

/** @type {(before: View | undefined) => void} */
function draw(before) {
    view = readView(fragment)
    keepingFocus(() => {
        byId("missing").textContent = view.missing.length ? `This build has no ${view.missing.join(" and no ")}, which the link names.` : ""
        if (searchField.value !== view.find) searchField.value = view.find
        if (!before || view.routine !== before.routine || view.line !== before.line) drawListings(before)
        drawTreemap()
        drawList()
    })
}

/** @type {(change: Change, replaces?: boolean) => void} */
function go(change, replaces) {
    const next = changedFragment(fragment, change)
    try {
        if (next !== fragment) history[replaces ? "replaceState" : "pushState"](null, "", "#" + next)
    } catch {
        // A sandboxed frame has no history of its own, and the page works without one.
    }
    fragment = next
    draw(view)
}

/** @type {(event: Event) => {link: HTMLAnchorElement, change: Change} | undefined} */
function linkOf(event) {
    const link = event.target instanceof Element ? event.target.closest("a") : null, change = link && linkChanges.get(link)
    return link && change ? { link, change } : undefined
}

/** @type {(event: Event) => void} So that a link can be copied, or opened in another tab. */
function completeLink(event) {
    const found = linkOf(event)
    if (found) found.link.href = "#" + changedFragment(fragment, found.change)
}

/** @type {(event: MouseEvent) => void} */
function followLink(event) {
    const found = linkOf(event)
    if (!found || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return
    event.preventDefault()
    const isInListing = byId("code").contains(found.link), opened = byId("show" in found.change ? "details" : "map")
    go(found.change)
    // On a narrow screen the panes lie one below another.
    const { top, bottom } = opened.getBoundingClientRect(), isOutOfSight = top < 0 || bottom > innerHeight / 2
    if (isOutOfSight && !isInListing && ("show" in found.change || "zoom" in found.change)) opened.scrollIntoView()
}

drawHeader()
draw(undefined)
// One step back undoes a whole search.
searchField.oninput = () => go({ find: searchField.value }, view.find !== "")
addEventListener("click", followLink)
addEventListener("pointerover", completeLink)
addEventListener("focusin", completeLink)
addEventListener("resize", () => keepingFocus(drawTreemap))
addEventListener("popstate", () => {
    fragment = location.hash.slice(1)
    draw(view)
})
