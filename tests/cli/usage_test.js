// The command line itself: help, wrong usage, diagnostics and exit statuses.
const assert = require("assert")
const { test } = require("../harness")
const { assertHolds, folderWith } = require("./command")

const folder = folderWith({
    "hello.ts": 'console.log("hello")\n',
    "wrong.ts": 'const count: number = "many"\n\tconst é = 1; missing(é)\n',
    "spin.ts": "function spin() {\n    while (true) { }\n}\nspin()\n",
    "tick.ts": "forever(() => {\n    console.log(Math.round(control.millis() / 1000))\n    pause(1000)\n})\n",
    "first.ts": 'const word = "shared"\nconsole.log("first")\n',
    "second.ts": "console.log(word)\n",
    "notes.txt": "",
})

test("every command has help with an example", () => {
    const commands = [...folder.thumbc(0, "--help").stdout.matchAll(/^ {2}(\w+) {2,}/gm)].map(match => match[1])
    for (const name of ["build", "run", "check", "asm", "ir", "size", "test"]) assert(commands.includes(name), name)
    for (const name of commands) {
        const help = folder.thumbc(0, name, "--help").stdout
        assertHolds(help, `Usage: thumbc ${name} `, `Example:\n  thumbc ${name} `)
        assert.strictEqual(folder.thumbc(0, "help", name).stdout, help)
    }
})

test("the version", () => assertHolds(folder.thumbc(0, "--version").stdout, /^thumbc \d+\.\d+\.\d+\n$/))

test("the boards are listed as text and as JSON, and --board takes each", () => {
    const boards = JSON.parse(folder.thumbc(0, "help", "boards", "--json").stdout)
    assert.deepStrictEqual(boards[0], {
        name: "microbit-v1", title: "BBC micro:bit v1", chip: "nRF51822", targets: ["microbit"], format: "hex",
        flash_bytes: 256 * 1024, ram_bytes: 16 * 1024,
    })
    assertHolds(folder.thumbc(0, "help", "boards").stdout, ...boards.map(board => board.title))
    for (const { name } of boards) assert.strictEqual(folder.thumbc(0, "run", "hello.ts", "--board", name).stdout, "hello\n")
})

test("the manual page is sound roff", () => {
    folder.write("thumbc.1", folder.thumbc(0, "help", "manual").stdout)
    const page = folder.spawn(0, "groff", ["-man", "-ww", "-Tascii", "-P-cbou", "thumbc.1"])
    assert.strictEqual(page.stderr, "")
    assertHolds(page.stdout, "--screenshot FILE", "exact-wrappers", "thumbc size my-game")
})

for (const [words, message] of [
    ["", "Usage: thumbc COMMAND"],
    ["hello.ts", "there is no command 'hello.ts'"],
    ["build", "thumbc build needs INPUT"],
    ["build hello.ts --frobnicate", "there is no option '--frobnicate'"],
    ["build hello.ts -q", "there is no option '-q'"],
    ["build hello.ts -o", "-o must be followed by FILE"],
    ["build hello.ts --board", "--board must be followed by BOARD"],
    ["build hello.ts --board uno", "the choices are microbit-v1, microbit-v2"],
    ["build hello.ts --disable inline,nothing", "there is no optimisation 'nothing'"],
    ["build hello.ts -O2", "there is no -O2"],
    ["build hello.ts -o hello.ts", "the choices are .hex, .uf2, .elf, .bin, .s"],
    ["build hello.ts --for 10", "thumbc build does not take --for"],
    ["build hello.ts --universal --board microbit-v1", "takes no --board"],
    ["run hello.ts --heap 4k", "--heap takes a whole number above 0, not '4k'"],
    ["run hello.ts --for -5", "--for takes a whole number"],
    ["run hello.ts --for 99999999999999999999999", "--for takes a whole number"],
    ["run hello.ts --play", "--play needs a terminal"],
    ["run hello.ts --play=yes", "--play takes no value"],
    ["ir hello.ts --after nothing", "there is no pass 'nothing'"],
])
    test(`wrong usage: thumbc ${words}`, () => {
        const result = folder.thumbc(2, ...words.split(" ").filter(Boolean))
        assertHolds(result.stderr, message)
        assert.strictEqual(result.stdout, "")
    })

test("inputs that cannot be used are named", () => {
    assertHolds(folder.thumbc(1, "check", "absent.ts").stderr, "cannot read 'absent.ts': No such file")
    assertHolds(folder.thumbc(1, "run", "absent.hex").stderr, "cannot read 'absent.hex': No such file")
    assertHolds(folder.thumbc(1, "check", "notes.txt").stderr, "'notes.txt' is not a .ts file")
    assertHolds(folder.thumbc(1, "check", ".").stderr, "has no pxt.json")
})

test("errors give their place, the line and a caret, several to a run", () => {
    const { stderr } = folder.thumbc(1, "check", "wrong.ts")
    assertHolds(stderr, /^wrong.ts:1:\d+: error: /, "wrong.ts:2:15: error: cannot find name 'missing'")
    assertHolds(stderr, `    2 | \tconst é = 1; missing(é)\n      | \t${" ".repeat(13)}^~~~~~~\n`)
})

test("diagnostics as JSON", () => {
    const lines = folder.thumbc(1, "check", "wrong.ts", "--json").stderr.trimEnd().split("\n")
    const { severity, file, line, column, end_line, end_column, message } = JSON.parse(lines[1])
    assert.deepStrictEqual([lines.length, severity, file], [2, "error", "wrong.ts"])
    assert.deepStrictEqual([line, column, end_line, end_column], [2, 15, 2, 22])
    assertHolds(message, "'missing'")
})

test("a long run shows its progress on a terminal", () => {
    folder.write("endless.ts", 'console.log("first")\nfor (;;) { }\n')
    folder.shell(0, `ulimit -t 10
        script -qfc 'echo $$ >pid; exec "$THUMBC" run endless.ts --for 9999000' shown >/dev/null &
        until grep -qsF 9999.0 shown || ! kill -0 $!; do sleep 0.1; done
        kill "$(cat pid)"; wait`)
    assertHolds(folder.read("shown"), "first\r\n\r\x1b[Kemulated ", " s of 9999.0")
})

test("colour appears only on a terminal", () => {
    const onTerminal = setting => folder.shell(1, `${setting} script -qec '"$THUMBC" check wrong.ts' /dev/null`).stdout
    assert(onTerminal("NO_COLOR=").includes("\x1b[1;31merror"))
    assert(!onTerminal("NO_COLOR=1").includes("\x1b"))
    assert(!folder.thumbc(1, "check", "wrong.ts").stderr.includes("\x1b"))
})

test("files run in the order given, with options anywhere", () => {
    const result = folder.thumbc(0, "run", "-O0", "first.ts", "--board=microbit-v1", "second.ts", "--heap", "4000")
    assert.deepStrictEqual([result.stdout, result.stderr], ["first\nshared\n", ""])
})

test("the instruction limit says where the program was", () => {
    const { stderr } = folder.thumbc(4, "run", "spin.ts", "--max-instructions", "100000")
    assertHolds(stderr, /still running after 1000\d\d instructions/, "at spin (spin.ts:2:")
})

test("--for ends a run successfully", () =>
    assert.strictEqual(folder.thumbc(0, "run", "tick.ts", "--for", "3500").stdout, "0\n1\n2\n3\n"))

test("ir shows every stage, or one", () => {
    const stages = (...words) => folder.thumbc(0, "ir", "hello.ts", ...words).stdout.match(/^=== .*/gm)
    assert.deepStrictEqual([stages()[0], stages().at(-1)], ["=== after lower", "=== after count"])
    assert.deepStrictEqual(stages("--after", "lower"), ["=== after lower"])
})

test("asm shows one function with its source", () => {
    assertHolds(folder.thumbc(0, "asm", "spin.ts", "-O0", "--function", "spin").stdout, "while (true)")
    assertHolds(folder.thumbc(1, "asm", "spin.ts", "--function", "absent").stderr, "no function 'absent'")
})
