// The image natives against MakeCode's simulator. One seeded random program runs on both, and prints after each step
// a hash of the pixels and the result. SEED picks another program.
//
// The inputs keep clear of the simulator's slips, which docs/arcade.md lists.
const assert = require("assert")
const fs = require("fs")
const vm = require("vm")
const { arcade, play, project, test, thumbc } = require("./harness.js")

const ROUNDS = 30
let state = Number(process.env.SEED ?? 1)

function fraction() {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0
    return state / 2 ** 32
}

const between = (low, high) => low + Math.floor(fraction() * (high - low + 1))
const some = (count, make) => Array.from({ length: count }, make).join(", ")
const colour = () => between(0, 15)
const place = () => (fraction() < 0.1 ? between(-300, 300) : between(-12, 36))
const point = () => some(2, place)
const flag = () => fraction() < 0.5
const turn = () => some(2, () => (flag() ? between(1, 6) / 2 : 0.3 + 2 * fraction())) + ", " + (fraction() * 20 - 10)
const bytes = (count, limit) => `Buffer.fromArray([${some(count, () => between(0, limit))}])`

function icon() {
    const [width, height] = [between(1, 6), between(1, 20)]
    return `Buffer.fromArray([0x87, 1, ${width}, 0, ${height}, 0, 0, 0, ${some(width * Math.ceil(height / 8), () => between(0, 255))}])`
}

// Each gives an expression over the random images `a` and `b`.
const steps = {
    getPixel: () => `a.getPixel(${between(-1, 12)}, ${between(-1, 12)})`,
    setPixel: () => `a.setPixel(${between(-1, 12)}, ${between(-1, 12)}, ${colour()})`,
    pixelsInLoops: () => `smear(a, ${flag() ? "b" : `image.ofBuffer(${icon()})`}, ${between(-9, 9) / 2}, 15)`,
    monoPixelsInLoops: () => `smear(a = image.ofBuffer(${icon()}), b, ${between(-9, 9) / 2}, 1)`,
    fill: () => `a.fill(${colour()})`,
    fillRect: () => `a.fillRect(${point()}, ${some(2, () => between(-2, 40))}, ${colour()})`,
    mapRect: () => `helpers.imageMapRect(a, ${some(2, () => between(-4, 0))}, ${some(2, () => between(5, 30))}, ${bytes(16, 15)})`,
    drawLine: () => `a.drawLine(${point()}, ${point()}, ${colour()})`,
    fillCircle: () => `a.fillCircle(${point()}, ${between(-1, 25)}, ${colour()})`,
    fillTriangle: () => `a.fillTriangle(${some(3, point)}, ${colour()})`,
    fillPolygon4: () => `a.fillPolygon4(${some(4, point)}, ${colour()})`,
    drawIcon: () => `a.drawIcon(${icon()}, ${between(-5, 12)}, ${between(-12, 12)}, ${colour()})`,
    drawImage: () => `a.drawImage(b, ${point()})`,
    drawTransparentImage: () => `a.drawTransparentImage(b, ${point()})`,
    overlapsWith: () => `a.overlapsWith(b, ${point()})`,
    drawMono: () => `a.drawTransparentImage(image.ofBuffer(${icon()}), ${between(-5, 12)}, ${between(-12, 12)})`,
    overlapsMono: () => `image.ofBuffer(${icon()}).overlapsWith(a, ${some(2, () => between(-12, 8))})`,
    scrollMono: () => `(a = image.ofBuffer(${icon()})).scroll(${some(2, () => between(-4, 4))})`,
    doubledIcon: () => `a = image.ofBuffer(image.doubledIcon(${icon()}))`,
    flipX: () => "a.flipX()",
    flipY: () => "a.flipY()",
    scroll: () => `a.scroll(${some(2, () => (flag() ? 0 : between(-20, 20)))})`,
    replace: () => `a.replace(${flag() ? 0 : colour()}, ${colour()})`,
    doubled: () => `a = a.${["doubled", "doubledX", "doubledY"][between(0, 2)]}()`,
    transposed: () => `a = noise(${Array(2).fill(between(1, 20))}, 50, ${between(1, 999)}).transposed()`,
    equals: () => `a.equals(${["a.clone()", "b", "null"][between(0, 2)]})`,
    copyFrom: () => `a.copyFrom(${flag() ? "b" : "noise(a.width, a.height, 50, 7)"})`,
    setRows: () => `a.setRows(${between(-1, 12)}, ${bytes(between(0, 60), 15)})`,
    getRows: () => `rows(a, ${between(-1, 12)}, ${between(0, 40)})`,
    blitRow: () => `a.blitRow(${between(-1, 12)}, ${between(-20, 12)}, noise(30, 30, 90, 3), ${between(0, 12)}, ${between(-1, 70)})`,
    blitMono: () => `a.blit(${some(2, () => between(-4, 8))}, ${some(2, () => between(0, 30))}, image.ofBuffer(${icon()}), 0, 0, 6, 20, true, ${flag()})`,
    blit: () => `a.blit(${some(2, () => between(-12, 12))}, ${some(2, () => between(0, 40))}, b, ` +
        `${some(2, () => between(-3, 8))}, ${some(2, () => between(1, 20))}, ${flag() ? "true, true" : flag() + ", false"})`,
    drawScaledRotated: () => `helpers.imageDrawScaledRotated(a, ${some(2, () => between(-20, 12))}, b, ${turn()})`,
    overlapsRotated: () => `helpers.checkOverlapsScaledRotatedImage(a, ${point()}, b, ${turn()})`,
    twoRotatedOverlap: () => `helpers.checkOverlapsTwoScaledRotatedImages(a, ${point()}, ${turn()}, b, ${turn()})`,
    shaderMap: () => `helpers.mapImage(a, b, ${some(2, () => between(-12, 12))}, ${bytes(48, 15)})`,
    shaderMerge: () => `helpers.mergeImage(a, b, ${some(2, () => between(-12, 12))})`,
}

const prelude = `
let a: Image, b: Image
function noise(width: number, height: number, percent: number, seed: number) {
    const result = image.create(width, height)
    for (let index = 0; index < width * height; index++) {
        seed = (seed * 75 + 74) % 65537
        if (seed % 100 < percent) result.setPixel(index % width, Math.floor(index / width), 1 + (seed >> 4) % 15)
    }
    return result
}
function start(sides: number, seed: number) {
    a = noise(1 + sides % 26, 1 + (sides >> 5) % 26, seed % 3 ? 60 : 10, seed)
    b = noise(1 + (sides >> 10) % 20, 1 + (sides >> 15) % 20, seed % 5 ? 60 : 10, seed + 1)
}
// Hot loops reach pixels without the natives. The simulator would keep a colour above 1 in a monochrome image.
function smear(to: Image, from: Image, shift: number, mask: number) {
    for (let x = -2; x < 30; x++) {
        for (let y = -2; y < 30; y++) to.setPixel(x + shift, y, from.getPixel(y - shift, x) + (x & 1) & mask)
    }
}
function rows(from: Image, x: number, count: number) {
    const buffer = Buffer.create(count)
    from.getRows(x, buffer)
    return buffer.toHex()
}
function report(result: any) {
    // Scrolling brings up whatever has leaked into the padding under a column.
    const moved = a.clone()
    moved.scroll(0, -1)
    let hash = a.width * 100 + a.height
    for (let x = 0; x < a.width; x++) {
        for (let y = 0; y < a.height; y++) hash = (hash * 31 + a.getPixel(x, y)) & 0xffffff
        hash = (hash * 31 + moved.getPixel(x, a.height - 1)) & 0xffffff
    }
    console.log(hash + " " + (typeof result == "object" ? "" : result))
}
`

// The simulator's images, behind the names that a program uses.
function simulatorGlobals(lines) {
    class Base {}
    class RefBuffer {
        constructor(data) {
            this.data = Uint8Array.from(data)
        }
        toHex() {
            return Buffer.from(this.data).toString("hex")
        }
    }
    const source = fs.readFileSync(arcade + "/built/common-sim.js", "utf8")
    const pxsim = { RefObject: Base, RefBuffer }
    for (const part of source.split(/^var pxsim;$/m))
        if (/class RefImage|function _fillRect|function doubledIcon|function _mergeImage/.test(part))
            vm.runInNewContext(part, { pxsim })
    pxsim.getScreenState = () => ({ bpp: () => 4 })
    const { ImageMethods: methods, ShaderMethods: shader, RefImage } = pxsim
    const list = (...items) => ({ getAt: index => items[index] })
    const pack = (x, y) => (x & 0xffff) | (y << 16)
    for (const [name, method] of Object.entries(methods)) {
        const call = function (...rest) {
            return method(this, ...rest)
        }
        Object.defineProperty(RefImage.prototype, name, /^(width|height)$/.test(name) ? { get: call } : { value: call, writable: true })
    }
    RefImage.prototype.blit = function (x, y, width, height, from, ...rest) {
        return methods.blit(this, from, list(x, y, width, height, ...rest))
    }
    return {
        image: pxsim.image,
        img([text]) {
            const rows = text.trim().split("\n"), picture = pxsim.image.create(rows[0].length, rows.length)
            rows.forEach((row, y) => [...row].forEach((digit, x) => picture.setPixel(x, y, parseInt(digit, 16))))
            return picture
        },
        console: { log: line => lines.push(line) },
        Buffer: { fromArray: items => new RefBuffer(items), create: size => new RefBuffer(Array(size).fill(0)) },
        helpers: {
            imageMapRect: methods.mapRect,
            mapImage: (to, from, x, y, map) => shader._mapImage(to, from, pack(x, y), map),
            mergeImage: (to, from, x, y) => shader._mergeImage(to, from, pack(x, y)),
            imageDrawScaledRotated: (to, x, y, from, ...rest) => methods._drawScaledRotatedImage(to, from, list(x, y, ...rest)),
            checkOverlapsScaledRotatedImage: (to, x, y, from, ...rest) =>
                methods._checkOverlapsScaledRotatedImage(to, from, list(x, y, ...rest)),
            checkOverlapsTwoScaledRotatedImages: (to, x, y, across, down, angle, from, ...rest) =>
                methods._checkOverlapsTwoScaledRotatedImages(to, from, list(x, y, across, down, angle, ...rest)),
        },
    }
}

// `opening` gives the code that sets `a` and `b`.
function randomProgram(rounds, opening) {
    const cases = Object.entries(steps).flatMap(([name, make]) =>
        Array.from({ length: rounds }, () => ({ name, code: `${opening(name)}; report(${make()})` })))
    const functions = Object.keys(steps).map(name =>
        `function ${name}Cases() {\n${cases.filter(one => one.name === name).map(one => one.code).join("\n")}\n}\n${name}Cases()\n`)
    return { cases, source: prelude + functions.join("") }
}

const withShader = source => project(source + "control.panic(1)", { packages: ["shader"] })

function compare(title, { cases, source }, lines) {
    const expected = []
    vm.runInNewContext(require("typescript").transpile(source), simulatorGlobals(expected))
    for (const name of Object.keys(steps)) {
        test(name + title, () => {
            cases.forEach((one, index) => {
                if (one.name === name) assert(lines[index] === expected[index], `${one.code} gave ${lines[index]}, not ${expected[index]}`)
            })
        })
    }
}

const plain = randomProgram(ROUNDS, () => `start(${between(0, 2 ** 20)}, ${between(1, 60000)})`)
compare("", plain, play(withShader(plain.source), 600000, { status: 3 }).lines)

// The same on literals, in a program that fits only if all of them are packed.

function blotches(width, height, longestRun) {
    const columns = []
    for (let x = 0; x < width; x++) {
        const column = []
        while (column.length < height) column.push(...Array(between(1, longestRun)).fill(flag() ? 0 : colour()))
        columns.push(x > 0 && flag() ? columns[between(0, x - 1)] : column)
    }
    return "img`\n" + Array.from({ length: height }, (_, y) => columns.map(column => column[y].toString(16)).join("") + "\n").join("") + "`"
}

const literals = [blotches(30, 37, 12), blotches(40, 40, 20), blotches(150, 19, 30), blotches(9, 330, 320)]
const literal = () => `literal${between(0, literals.length - 1)}()`
// The shader's steps have maps for few levels.
const packed = randomProgram(ROUNDS / 5, name =>
    `start(${between(0, 2 ** 20)}, ${between(1, 60000)}); ` + (flag() || name === "equals" ? `a = ${literal()}; ` : "") +
    (name.startsWith("shader") ? "" : `b = ${literal()}`))
packed.source += literals.map((text, index) => `function literal${index}() { return ${text} }\n`).join("")

const padded = size => withShader(`if (control.millis() == 1e9) console.log(hex\`${"5a".repeat(size)}\`.toHex())\n${packed.source}`)
const FLASH = 512 * 1024
const excess = Number(thumbc("size", padded(FLASH), [], 1).errors.match(/is (\d+) bytes too large/)[1])
const tight = play(padded(FLASH - excess - 64), 600000, { status: 3 })
test("a program that needs the room has its pictures packed", () => assert.match(tight.errors, /note: .* pictures are packed/))
compare(" of packed pictures", packed, tight.lines)
