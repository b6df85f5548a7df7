// Runs thumbc as a user would, in a scratch folder.
const assert = require("assert")
const fs = require("fs")
const path = require("path")
const { scratchPath } = require("../harness")
const { THUMBC, expectStatus } = require("../processes")

// A new folder holding the files. A value that is neither text nor bytes is written as JSON.
function folderWith(files) {
    const root = scratchPath()
    const folder = {
        path: (name = "") => path.join(root, name),
        read: (name, encoding = "utf8") => fs.readFileSync(folder.path(name), encoding),
        bytes: name => fs.readFileSync(folder.path(name)),
        json: name => JSON.parse(folder.read(name)),
        list: () => fs.readdirSync(root).sort(),
        write(name, contents) {
            fs.mkdirSync(path.dirname(folder.path(name)), { recursive: true })
            const isRaw = typeof contents === "string" || Buffer.isBuffer(contents)
            fs.writeFileSync(folder.path(name), isRaw ? contents : JSON.stringify(contents, null, 4))
        },
        // Runs a program, which must end with that exit status.
        spawn: (status, program, words, options) => expectStatus(status, program, words, { cwd: root, ...options }),
        thumbc: (status, ...words) => folder.spawn(status, THUMBC, words),
        shell: (status, script) => folder.spawn(status, "bash", ["-c", script]),
    }
    fs.mkdirSync(root)
    for (const [name, contents] of Object.entries(files)) folder.write(name, contents)
    return folder
}

function assertHolds(text, ...pieces) {
    for (const piece of pieces)
        assert(piece instanceof RegExp ? piece.test(text) : text.includes(piece), `expected ${piece} in:\n${text}`)
}

module.exports = { assertHolds, folderWith }
