// Files as people really save them give the same image as clean ones, from any folder.
const assert = require("assert")
const { test } = require("../harness")
const { assertHolds, folderWith } = require("./command")

const project = {
    "pxt.json": JSON.stringify({ name: "café", files: ["größe.ts", "my art.jres", "main.ts"] }, null, 4) + "\n",
    "größe.ts": '// 大きさ 🙂\nfunction größe(text: string) {\n    return `${text}\nü: ${text.length}`\n}\n',
    "my art.jres": '{\n    "logo": "AQID"\n}\n',
    "main.ts": '//% jres\nconst logo = hex``\nconsole.log(größe("né🙂") + a())\nfunction a() {\n    return logo.toHex() // last\n}\n',
}

function imageOf(change, place = "game") {
    const folder = folderWith({})
    for (const [name, text] of Object.entries(project)) folder.write(`${place}/${name}`, change(text))
    folder.thumbc(0, "build", place, "-o", "out.hex")
    return folder.read("out.hex")
}

const same = text => text
const changes = {
    "CRLF line ends": text => text.replaceAll("\n", "\r\n"),
    "CR line ends": text => text.replaceAll("\n", "\r"),
    "a byte-order mark": text => "\ufeff" + text,
    "UTF-16": text => Buffer.from("\ufeff" + text, "utf16le"),
    "tabs": text => text.replaceAll("    ", "\t"),
    "no last line end": text => text.trimEnd(),
}

// The source that a file carries is the user's own text, so it shows these.
const keptInSource = ["tabs", "no last line end"]
const withoutSource = hex => hex.replace(/^:......0E.*\n/gm, "")

test("the clean project runs", () =>
    assert.strictEqual(folderWith(project).thumbc(0, "run", ".").stdout, "né🙂\nü: 4010203\n"))

for (const [name, change] of Object.entries(changes)) {
    const compared = keptInSource.includes(name) ? withoutSource : same
    test(`${name}: the same image`, () => assert.strictEqual(compared(imageOf(change)), compared(imageOf(same))))
    test(`${name}: the same place for an error`, () => {
        const folder = folderWith({ "a.ts": change('const é = "🙂"; absent\n\nconst b = "日本" + missing\n') })
        assertHolds(folder.thumbc(1, "check", "a.ts").stderr, "a.ts:1:16: ", "a.ts:3:18: ", "+ missing\n")
    })
}

test("the folder's name does not reach the image", () =>
    assert.strictEqual(imageOf(same, "My Games/spiel für 'dich' (2)"), imageOf(same)))

test("a file that is not UTF-8 is told so", () => {
    const folder = folderWith({
        "latin.ts": Buffer.from('\nconsole.log("café")\n', "latin1"),
        "wide.ts": Buffer.from("\ufeffconsole.log(1)\ud800\n", "utf16le"),
        "game/pxt.json": Buffer.from('{"name": "café", "files": []}', "latin1"),
    })
    assertHolds(folder.thumbc(1, "check", "latin.ts").stderr, "'latin.ts' is not UTF-8: line 2 holds the byte 0xe9")
    assertHolds(folder.thumbc(1, "check", "wide.ts").stderr, "'wide.ts' is not UTF-8")
    assertHolds(folder.thumbc(1, "check", "game").stderr, "'game/pxt.json' is not UTF-8")
})

test("an endless file is refused", () => {
    const folder = folderWith({})
    assertHolds(folder.shell(1, 'ln -s /dev/zero a.ts; "$THUMBC" check a.ts').stderr, "larger than the limit of 32 MB")
})

test("any name and any string stay text in JSON", () => {
    const name = 'a "b" \\ <c> é.ts'
    const folder = folderWith({ [name]: 'function 名(n: number) { return n + "\\"\\\\\\n\\ud800" }\nconsole.log(名(1))\n' })
    const sizes = JSON.parse(folder.thumbc(0, "size", name, "--json", "-O0").stdout)
    const [file] = sizes.children.find(node => node.name === "(program)").children
    assert.strictEqual(file.name, name)
    assert(file.children.some(node => node.name === "名"))
    folder.write(name, "名()")
    assertHolds(JSON.parse(folder.thumbc(1, "check", name, "--json").stderr).message, "名")
})

test("an error on a very long line shows only its surroundings", () => {
    const folder = folderWith({ "long.ts": `const a = [${"1, ".repeat(5000)}absent, ${"2, ".repeat(5000)}]\n` })
    const [, line, caret] = folder.thumbc(1, "check", "long.ts").stderr.split("\n")
    assert(line.length < 400)
    assert.strictEqual(line.indexOf("absent"), caret.indexOf("^"))
})
