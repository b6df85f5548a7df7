// Every format that thumbc writes holds the same bytes, as read by another tool and by thumbc itself.
const assert = require("assert")
const fs = require("fs")
const { separateUniversalHex } = require("@microbit/microbit-universal-hex")
const { scratchPath, test } = require("../harness")
const { assertListingAssembles, assertSameBytes, attempt, boards, build, objcopy, succeed, writeScratch } = require("./tools")

const program = "tests/bench/programs/richards.ts"

// After the UF2 specification.
function readUf2(file) {
    const bytes = fs.readFileSync(file), count = bytes.length / 512, flash = Buffer.alloc(count * 256)
    for (let index = 0; index < count; index++) {
        const word = number => bytes.readUInt32LE(index * 512 + number * 4)
        assert.deepStrictEqual([0, 1, 127, 4, 5, 6].map(word), [0x0a324655, 0x9e5d5157, 0x0ab16f30, 256, index, count])
        bytes.copy(flash, word(3), index * 512 + 32, index * 512 + 288)
    }
    return { flash, flags: bytes.readUInt32LE(8), family: bytes.readUInt32LE(28) }
}

const flashOf = Object.fromEntries(boards.map(board => [board, fs.readFileSync(build(program, ".bin", "--board", board))]))

for (const board of boards) {
    const flash = flashOf[board], options = ["--board", board]
    test(`objcopy reads the hex and the ELF on ${board}`, () => {
        assertSameBytes(objcopy(build(program, ".hex", ...options), "-I", "ihex"), flash)
        assertSameBytes(objcopy(build(program, ".elf", ...options)), flash)
    })
    test(`the UF2 holds the flash on ${board}`, () => {
        const uf2 = readUf2(build(program, ".uf2", ...options))
        assertSameBytes(uf2.flash.subarray(0, flash.length), flash)
        assert(uf2.flash.subarray(flash.length).every(byte => byte === 0xff))
        assert.deepStrictEqual([uf2.flags, uf2.family], board === "microbit-v2" ? [0x2000, 0x621e937a] : [0, 0])
    })
    test(`thumbc runs and disassembles each format on ${board}`, () => {
        const source = writeScratch(".ts", "console.log([3, 1, 2].map(x => x * 2).join())\n")
        for (const ending of [".hex", ".uf2", ".elf", ".bin"]) {
            const image = build(source, ending, ...options)
            assert.strictEqual(succeed(process.env.THUMBC, "run", image), "6,2,4\n")
            assert.match(succeed(process.env.THUMBC, "asm", image), /msr psp, r0/)
        }
    })
    test(`GNU as turns listings into the same bytes on ${board}`, () => {
        const folder = "tests/bench/programs/"
        for (const name of fs.readdirSync(folder).filter(name => name.endsWith(".ts")))
            assertListingAssembles(folder + name, ...options)
        assertListingAssembles(program, "-O0", ...options)
    })
    test(`strings and names stay text in the listing on ${board}`, () =>
        assertListingAssembles("tests/images/programs/awkward_text.ts", "-O0", ...options))
}

// As board_detect_incompatible_image() in DAPLink's microbitv2.c.
test("a v2's interface chip takes a v2's image, and refuses a v1's", () => {
    const isRefused = flash => flash.subarray(0x10, 0x1c).every(byte => byte === 0)
    assert.deepStrictEqual(boards.map(board => isRefused(flashOf[board])), [true, false])
})

test("GNU as turns an Arcade game's listing into the same bytes", () =>
    assertListingAssembles("tests/bench/arcade/rocks", "--makecode", "build/node_modules/pxt-arcade"))

test("a path stays text in the listing", () =>
    assertListingAssembles(writeScratch(' a"b\\ *\n.word 1.ts', "function f() { console.log(1) }\nf()\n"), "-O0"))

test("the micro:bit's own library separates the Universal Hex", () => {
    const file = build(program, ".hex", "--universal"), text = fs.readFileSync(file, "utf8")
    const halves = separateUniversalHex(text)
    assert.deepStrictEqual(halves.map(half => half.boardId), [0x9900, 0x9903])
    halves.forEach((half, index) =>
        assertSameBytes(objcopy(writeScratch(".hex", half.hex), "-I", "ihex"), flashOf[boards[index]]))
    for (const section of text.matchAll(/:020000040000FA\n:0400000A/g)) assert.strictEqual(section.index % 512, 0)
    for (const board of boards)
        assert.strictEqual(succeed(process.env.THUMBC, "asm", file, "--board", board),
            succeed(process.env.THUMBC, "asm", writeScratch(".bin", flashOf[board]), "--board", board))
})

test("a program too large for flash is told by how much", () => {
    const excess = kilobytes => {
        const literals = Array.from({ length: kilobytes / 4 }, (_, index) => `console.log("${String(index).padEnd(4096, "x")}")\n`)
        const result = attempt(process.env.THUMBC, "build", writeScratch(".ts", literals.join("")), "--board",
            "microbit-v1", "-o", scratchPath(".hex"))
        if (result.status === 0) return 0
        const [over, needed, room] = /is (\d+) bytes too large for microbit-v1: it needs (\d+) .* there are (\d+)/
            .exec(result.stderr).slice(1).map(Number)
        assert.deepStrictEqual([result.status, room, needed - room], [1, 256 * 1024, over])
        return over
    }
    assert.strictEqual(excess(240), 0)
    const [less, more] = [excess(260), excess(264)]
    assert(less > 4096 && more - less >= 4096 && more - less < 4200, `${less} and ${more}`)
})
