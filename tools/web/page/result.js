// What a successful build shows: flash before and after, the file, and how to copy it to the device.
import { byId, element } from "./elements.js"

/** @typedef {import("../shared/types.js").Board} Board */

const section = byId("result", HTMLElement), link = byId("download", HTMLAnchorElement)

// A device that takes a .hex is a micro:bit, and the others have a UF2 boot loader.
const COPYING = {
    hex: [
        "Connect the micro:bit to your computer with a USB cable. A drive called MICROBIT appears.",
        "Copy the downloaded file to that drive.",
        "The light on the back blinks, and your program starts when it stops.",
    ],
    uf2: [
        "Connect the device to your computer with a USB cable, and switch it on.",
        "Press its reset button, twice quickly if once is not enough, until a new drive appears on your computer.",
        "Copy the downloaded file to that drive. The game starts by itself.",
    ],
}

const kilobytes = (/** @type {number} */ bytes) => (bytes / 1024).toFixed(1).replace(/\.0$/, "") + " KB"

/** @param {string} label @param {number} bytes @param {Board} board */
function sizeRow(label, bytes, board) {
    const share = Math.ceil(100 * bytes / board.flash_bytes)
    const meter = element("meter", { max: board.flash_bytes, value: bytes, ariaHidden: "true" })
    return [element("dt", {}, label), element("dd", {}, `${kilobytes(bytes)}, ${share}% of this device's ${kilobytes(board.flash_bytes)} of flash`, meter)]
}

/**
 * `before` is the flash that MakeCode's own image takes, if the opened file held one.
 * @param {{name: string, image: Uint8Array<ArrayBuffer>, after: number, before?: number, board: Board}} result
 */
export function showResult({ name, image, after, before, board }) {
    byId("sizes", HTMLElement).replaceChildren(
        ...(before ? sizeRow("Before, from MakeCode", before, board) : []), ...sizeRow("Now, from thumbc", after, board))
    byId("comparison", HTMLElement).textContent = before
        ? "Both figures count the whole image: your program and the system under it."
        : "To see MakeCode's size beside this one, open the .hex or .uf2 that MakeCode made for this device."
    URL.revokeObjectURL(link.href)
    link.href = URL.createObjectURL(new Blob([image], { type: "application/octet-stream" }))
    // The name must differ from that of MakeCode's file, which is the user's way back.
    link.download = `${name}-thumbc.${board.format}`
    link.textContent = `Download ${link.download}`
    byId("copying", HTMLElement).replaceChildren(...COPYING[board.format].map(step => element("li", {}, step)))
    section.hidden = false
}

export function hideResult() {
    section.hidden = true
}
