// Small C programs on the boards' start-up code, which test the emulator without the compiler.
const fs = require("fs")
const { scratchPath } = require("../harness.js")
const { succeed } = require("../processes")

const PRELUDE = `
#include "runtime/chips/board.h"
#include "runtime/chips/system.h"
static void print(uint32_t n) { if (n > 9) print(n / 10); board_write_byte('0' + n % 10); }
__attribute__((unused)) static void print_line(uint32_t n) { print(n); board_write_byte(10); }
`

// See ImageHeader, and the order of BoardId.
const HEADER_BOARD_OFFSET = 40
const BOARDS = {
    "microbit-v1": { cpu: "cortex-m0", chip: "nrf5" },
    "microbit-v2": { cpu: "cortex-m4", chip: "nrf5" },
    "mps2-an386": { cpu: "cortex-m4", chip: "mps2" },
}

const objectsIn = (folder) =>
    fs.readdirSync(folder).flatMap((name) => (name.endsWith(".o") ? [`${folder}/${name}`] : []))

// Gives the path of an image. The source defines runtime_main().
function buildBare(board, source) {
    const { cpu, chip } = BOARDS[board]
    const image = scratchPath(".bin")
    const objects = [`build/runtime/${board}/chips`, `build/runtime/${board}/chips/${chip}`].flatMap(objectsIn)
    const flags = ["-mthumb", "-mcpu=" + cpu, "-Os", "-I.", "-ffixed-r9", "-ffreestanding", "-nostdlib"]
    const linking = ["-Ttests/emulator/bare.ld", "-Wl,--gc-sections", ...objects, "-lgcc"]
    succeed("arm-none-eabi-gcc", [...flags, "-xc", "-", "-xnone", ...linking, "-o", image], {
        input: PRELUDE + source,
    })
    succeed("arm-none-eabi-objcopy", ["-Obinary", image])
    const bytes = fs.readFileSync(image)
    bytes.writeUInt16LE(Object.keys(BOARDS).indexOf(board), HEADER_BOARD_OFFSET)
    fs.writeFileSync(image, bytes)
    return image
}

module.exports = { BOARDS, buildBare }
