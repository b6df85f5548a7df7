// Bulk copies against the general path (--disable bulk-copy): the same results, the same bytes of heap, and the
// promised saving in instructions. The emulator counts those exactly, so nothing here depends on the host's speed.
"use strict";
const fs = require("fs");
const os = require("os");
const path = require("path");
const { THUMBC, succeed } = require("../processes")

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "bulk-copy-"));
process.on("exit", () => fs.rmSync(folder, { recursive: true }));

const GENERAL = ["--disable", "bulk-copy"];
const COPIES = 200;

function run(source, options) {
    const [program, stats] = ["main.ts", "stats.json"].map(name => path.join(folder, name));
    fs.writeFileSync(program, source);
    const output = succeed(THUMBC, ["run", program, "--board", "microbit-v1", "--stats", stats, ...options]);
    return { output, instructions: JSON.parse(fs.readFileSync(stats, "utf8")).instructions };
}

function report(name, holds, figures) {
    console.log(holds ? `ok ${name} (${figures})` : `FAIL ${name}: ${figures}`);
    if (!holds) process.exitCode = 1;
}

const ARRAY = "const original: number[] = []; for (let i = 0; i < 32; i++) original.push(i * 3)";
const BUFFER = "const original = Buffer.create(32); for (let i = 0; i < 32; i++) original[i] = i * 3";
const RECORD = "const original = { x: 1, y: 2, name: 'ada', alive: true }";
const NESTED = "const original = [[[1]], [[2]], [[3]]]; for (const row of original) row[0][0] = row as any";

// The name, the original, the copy, and the least that the general path's cost over the bulk one's may be.
const CASES = [
    ["slice", ARRAY, "original.slice()", 5],
    ["concat", ARRAY, "original.concat(original)", 5],
    ["spread", ARRAY, "[...original]", 5],
    ["clone of an array", ARRAY, "structuredClone(original)", 5],
    ["Buffer.slice", BUFFER, "original.slice()", 3],
    ["Object.assign", RECORD, "Object.assign({}, original)", 2],
    ["object spread", RECORD, "({ ...original })", 2],
    ["clone of a record", RECORD, "structuredClone(original)", 2],
    ["clone with nothing flat", NESTED, "structuredClone(original)", 1 / 1.05],
];

// Two runs that differ only in the number of copies give the cost of one, its share of collections included.
function measure(original, copy, options) {
    const [few, many] = [COPIES, 2 * COPIES].map(count => run(`
        ${original}
        let kept: any
        for (let i = 0; i < ${count}; i++) kept = ${copy}
        console.log(Object.keys(kept).length)`, options));
    return (many.instructions - few.instructions) / COPIES;
}

// What the stack still points at is the same for every count of copies, so it cancels.
function heapBytes(original, copy, options) {
    const [few, many] = [4, 8].map(count => run(`
        ${original}
        const kept: any[] = [0, 0, 0, 0, 0, 0, 0, 0]
        for (let i = 0; i < ${count}; i++) kept[i] = ${copy}
        control.runInParallel(() => console.log(control.verifyHeap() + " " + Object.keys(kept[3]) + kept.length))`, options));
    return (parseInt(many.output) - parseInt(few.output)) / 4;
}

for (const [name, original, copy, least] of CASES) {
    const [bulk, general] = [[], GENERAL].map(options => measure(original, copy, options));
    report(`${name} saves instructions`, general / bulk >= least, `${bulk.toFixed(0)} against ${general.toFixed(0)}`);
    const bytes = [[], GENERAL].map(options => heapBytes(original, copy, options));
    report(`${name} takes the same heap`, bytes[0] === bytes[1] && bytes[0] > 0, `${bytes.join(" and ")} bytes`);
}

const property = run(fs.readFileSync(path.join(__dirname, "bulk_copy_property.ts"), "utf8"), GENERAL).output;
report("random containers on the general path", property === "200 checks\n", property.trim());
