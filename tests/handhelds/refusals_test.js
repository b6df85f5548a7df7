// The models refuse what the chips would. Each case misuses a chip from a package's C, after the runtime has started it.
const assert = require("assert")
const { arcade } = require("../arcade/harness")
const { assertHolds, folderWith } = require("../cli/command")
const { test } = require("../harness")

// Addresses are from the vendors' descriptions of the registers, and not from our headers.
const MISUSES = {
    stm32f401: [
        ["SPI3 was used without its bus clock", "WORD(0x40003c00) = 4"],
        ["too few for 84 MHz", "WORD(0x40023c00) = 1"],
        ["has no function 9 for its pin 8", "WORD(0x40020024) = 9; WORD(0x40020000) = WORD(0x40020000) & ~(3 << 16) | 2 << 16"],
        ["had stream 0 started", "WORD(0x40026018) = 0x4001300c; WORD(0x4002601c) = 0x20000000; WORD(0x40026014) = 1; WORD(0x40026010) = 0x41"],
        ["would change the boot loader", "WORD(0x40023c04) = 0x45670123; WORD(0x40023c04) = 0xcdef89ab; WORD(0x40023c10) = 0x10202"],
        ["would change the option bytes", "WORD(0x40023c14) = 2"],
    ],
    samd51: [
        ["SERCOM0 was used without its bus clock", "WORD(0x40003000) = 12"],
        ["too few for 120 MHz", "HALF(0x41004000) = 0x100"],
        ["was written during synchronisation", "WORD(0x4000381c) = 1; WORD(0x4000381c) = 2"],
        ["has no function", "BYTE(0x41008031) = 2; BYTE(0x41008042) = 1"],
        ["would change the boot loader", "WORD(0x41006008) = 0; WORD(0x41004014) = 0x2000; HALF(0x41004004) = 0xa501"],
    ],
}

for (const [board, misuses] of Object.entries(MISUSES)) {
    const folder = folderWith({
        "pxt.json": { dependencies: { device: "*" }, files: ["misuse.cpp", "main.ts"] },
        "misuse.cpp": `#include "pxt.h"
            #define WORD(address) (*(volatile uint32_t *)(address))
            #define HALF(address) (*(volatile uint16_t *)(address))
            #define BYTE(address) (*(volatile uint8_t *)(address))
            namespace chip {
            //%
            void misuse(int which) { ${misuses.map(([, code], index) => `if (which == ${index}) { ${code}; }`).join("\n")} }
            }`,
        "main.ts": "//% shim=chip::misuse\ndeclare function misuse(which: number): void\nmisuse(control.getConfigValue(900, -1))\n",
    })
    folder.thumbc(0, "build", ".", "--board", board, "--makecode", arcade, "-o", "a.uf2")
    test(`${board}: with no misuse the run goes on`, () => assert(folder.thumbc(0, "run", "a.uf2", "--for", 700)))
    misuses.forEach(([message], index) => test(`${board}: ${message}`, () => {
        folder.write("script", `0 configuration 900 ${index}`)
        assertHolds(folder.thumbc(3, "run", "a.uf2", "--for", 700, "--input", "script").stderr, "the run stopped", message)
    }))
}
