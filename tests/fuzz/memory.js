// Themes for the accesses that the optimiser takes checks from, or does in line.
"use strict"
const { fill, statements } = require("./grammar")
const { FORMATS } = require("./oracle")

/** Numbers in a buffer, in every format and at offsets on both sides of its ends. @type {import("./themes").Theme} */
function formats(random) {
    const grammar = {
        F: FORMATS.map(name => `NumberFormat.${name}`).join(";") + ";(i % 4 + 1);(i + 3)",
        B: "bytes;bytes;other",
        I: "i;(i * 2 - 3);(i / 2);(N & 7);(B.length - 2);(B.length - 4);0;(-1);7",
        K: "1;3;255;256;(-129);40000;(-2147483648);4294967295;2.5",
        N: "sum;i;K;B.getNumber(F, I);B.getNumber(F, I);B.getUint8(I);B[I];(N + N);(N * K);(N >> 4);(N >>> 0);(-N);Math.round(Math.sin(N & 255) * 9);" +
            "Math.ceil(Math.cos(N) / 4 + 0.5);Math.floor(Math.random());Math.min(Math.randomRange(3, 9), 3);(2 ** (N & 63));(3 ** (N & 7))",
        S: "B.setNumber(F, I, N);B.setNumber(F, I, N);B.setUint8(I, N);B[I] = N;sum = N;sum += N;console.log(N);console.log(N);if (N > N) { S; };" +
            "for (let j = 0; j < 2; j++) { S; };other = bytes;other = Buffer.create(i)",
    }
    return `const bytes = Buffer.fromArray([${random.several(1, 12, () => random.pick([0, 1, 100, 128, 129, 254])).join(", ")}]);
let other = Buffer.create(${random.between(0, 9)}), sum = 0;
for (let i = 0; i < 8; i++) {
${statements(random, grammar, 1, 5)}
}
for (let i = 0; i < 12; i++) console.log(bytes[i] + " " + other[i]);
console.log(sum);`
}

/** Indexes that a test nearly keeps in range, while the array is changed or exchanged. @type {import("./themes").Theme} */
function bounds(random) {
    const grammar = {
        A: "list;list;list;other;holder.list",
        L: "A.length;A.length;text.length;(text.length + 1);size;(A.length - 1);(A.length + 1);(A.length >> 1);4",
        I: "i;i;i;(I + 1);(I - 1);(I + I);(I - (i & 1));(I - (n & 2));(I % L);(I & L);(I & 3);(I >> 1);Math.min(I, L);Math.max(I, 0);(L - 1 - i);(L - i)",
        T: "i < L;i < L;i <= L;L > i;i + 1 < L;i !== L;I < L;I >= 0 && I < L",
        W: "A.pop();A.shift();shorten();A.length = 2;list = other;list = [7];holder.list = [8, 9];size++;A.push(1);A.splice(1, 2);i++",
        S: 'console.log(A[I]);console.log(A[I]);console.log(A[I] + A[I]);console.log(text.charCodeAt(I));A[I & 7] = i;console.log(text.charCodeAt(I) + " " + bytes[I]);bytes[I] = 9;' +
            "if (T) { S; S; };if (!(T)) continue;if (i === 2) { W; };if (T) { W; S; };{ const k = I; if (k >= 0 && k < A.length) { S; console.log(A[k]); } }",
        H: "let i = 0, n = 0; T && n < 9; i++, n++;let i = 0, n = 0; i < list.length && n < 9; i++, n++;let i = L - 1, n = 0; i >= 0 && n < 9; i--, n++;" +
            "let i = 1, n = 0; T && n < 9; i += 2, n++;let i = 2, n = 0; i <= text.length && n < 9; i++, n++",
    }
    const numbers = () => random.several(0, 7, () => random.between(1, 99)).join(", ")
    return `function run(list: number[], other: number[], text: string) {
const holder = { list: ${random.pick(["list", "other", "[4, 5, 6]"])} }, bytes = Buffer.create(${random.between(3, 6)});
let size = list.length;
function shorten() { ${random.pick(["other", "holder.list"])}.pop(); }
${random.several(1, 2, () => statements(random, grammar, 1, 1, `for (H) {\n${random.pick(["S;", "S; S;", "S; S; S;"])}\n}`)).join("\n")}
console.log(list.length + " " + other.length + " " + bytes[2]);
}
const shared: number[] = [${numbers()}];
run([${numbers()}], [${numbers()}], "abcde");
run(shared, ${random.pick(["shared", `[${numbers()}]`])}, "é");`
}

/** Objects and globals that may not be there yet, and the output that must come before the panic. @type {import("./themes").Theme} */
function absences(random) {
    const grammar = {
        O: "given;given;cell;early;cell.next;maybe(i)",
        N: "i;1;late;peek();O.value;O.value;O.list.length;O.list[0];(N + N)",
        S: "console.log(i);console.log(N);console.log(N);sum += N;if (i > 0) { S; };if (O) { S; };late = 5;setLate();early = cell;" +
            "for (let j = 0; j < i; j++) { S; S; };{ let j = 0; do { console.log(j); sum += O.value; } while (++j < 2); }",
    }
    return `class Cell { value = 3; list = [4]; constructor(public next: Cell) {} }
let late: number, early: Cell, sum = 0;
function peek() { return late; }
function setLate() { late = 5; }
function maybe(which: number) { return which === ${random.between(1, 5)} ? undefined : cell; }
const cell = new Cell(${random.pick(["null", "new Cell(null)", "new Cell(null)"])});
${random.pick(["", "early = cell;", "early = cell;"])}
function run(given: Cell) {
let i = 0;
do {
${statements(random, grammar, 1, 4)}
} while (++i < 3);
}
run(cell);
console.log(sum + " " + peek());
setLate();
run(${random.pick(["null", "undefined", "cell.next"])});
console.log(sum);`
}

/** Loops over callbacks and objects, which also run before those and the globals that they read exist. @type {import("./themes").Theme} */
function latecomers(random) {
    const grammar = {
        N: "grid[1];grid.length;rate;rate;box.size;label.length;(N + N);(N * 2)",
        R: "console.log(total());console.log(total());console.log(drive(actors))",
        S: "R;R;callbacks.push(() => N);callbacks.push(() => N);actors.push(new Actor());grid[1] = N;rate += 0.5;box.size = N;" +
            "for (let j = 0; j < 3; j++) { S; R; }",
    }
    const early = () => statements(random, grammar, 0, 1, "R")
    const globals = random.shuffled(["const grid = [1, 2];", `let rate = ${random.pick(["0.25", "3"])};`, "const box = { size: 4 };", 'let label = "a" + actors.length;'])
    return `const callbacks: (() => number)[] = [], actors: Actor[] = [];
class Actor { act() { return ${fill(random, grammar, "N", 2)}; } }
function total() { let sum = 0; for (const callback of callbacks) sum += callback(); return sum; }
function drive(all: Actor[]) { let sum = 0; for (let i = 0; i < all.length; i++) sum += all[i].act(); return sum; }
${globals.map(declaration => `${early()}\n${declaration}`).join("\n")}
${statements(random, grammar, 2, 5)}
console.log(total() + " " + drive(actors));`
}

module.exports = { absences, bounds, formats, latecomers }
