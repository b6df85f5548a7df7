// Programs that each dwell on what one part of the compiler matches, and on what must keep it from matching.
"use strict"
const { dispatch, lookups, twins } = require("./calls")
const { hugeFrames, multitudes, wideClasses, wideLiterals } = require("./extremes")
const { statements } = require("./grammar")
const { kernel, sweep } = require("./kernels")
const { absences, bounds, formats, latecomers } = require("./memory")

/**
 * @typedef {import("./random").Random} Random
 * @typedef {(random: Random) => string} Theme
 */

/** Strings that grow in loops while other names may hold them, and characters that are compared. @type {Theme} */
function strings(random) {
    const grammar = {
        P: `"x";"";"yz";"0123456789";"é";"€";i;text.charAt(I);text.substr(I, 2);text.slice(I);other;kept;V.charAt(1);(B ? "q" : P);(P + "-")`,
        V: "first;first;second",
        I: "i;(i - 1);(i % 3);(i * 2);(i / 2)",
        B: `i % 3 === 0;i > 4;V.length > 9;V === kept;text.charAt(I) === "a";text.charAt(I) == "";text.charAt(I) !== V.charAt(I);` +
            `"ab".charAt(i) === text.charAt(I);"aeiou".includes(text.charAt(I))`,
        S: `first += P;V += P;V += P;V += P;V = V + P + P;V = "<" + V;V = P + "!";if (B) { S; };if (B) { S; } else { S; };kept = V;all.push(V);` +
            `if (V.length < 30) V += V;second = first;V = "";V = "s";if (B) continue;if (B && i > 6) break;console.log(V);console.log(V.length);` +
            `for (let j = 0; j < 3; j++) { S; };try { S; if (B) throw V; S; } catch (error) { console.log(error + V); };` +
            `{ let own = ""; for (let j = 0; j < 4; j++) { try { console.log(own + P); if (B || j < 2) throw 1; break; } ` +
            `catch (error) { console.log(own.length); } own += P; } };` +
            `{ const old = V; S; console.log(old); };other = "" + V;other = V + text.charAt(99);console.log("cabbage".indexOf(text.charAt(I)));` +
            `console.log("é€a".indexOf(V.charAt(I)));console.log("abca".indexOf(text.charAt(I), 1));console.log(parseInt(text.slice(I)))`,
    }
    const start = () => random.pick(['""', '""', '"ab"', "text", '"n" + text.length', "text + other"])
    return `function build(text: string) {
let kept = "", other = "o", first: string = ${start()}, second: string = ${start()};
const all: string[] = [];
for (let i = 0; i < ${random.between(2, 12)}; i++) {
${statements(random, grammar, 1, 5)}
}
console.log([first, second, kept, other, text, all.join()].join("|"));
return first;
}
const made = build("${random.pick(["abcab", "aé€a", "", "1207", "12x4567890123"])}");
console.log(build(made.slice(0, 5) + "a") + made);`
}

/** Fields, globals and parameters that mostly hold fractions, and now and then something else. @type {Theme} */
function fractions(random) {
    const grammar = {
        R: "V;V;V;F;K;i;(R + R);(R - V);(R * F);(R / K);(-V);Math.min(R, R);Math.max(R, K);Math.abs(R);Math.round(R);Math.sqrt(R);scale(R);(B ? R : R)",
        V: "a.x;a.x;a.y;b.x;level;local",
        F: "0.5;0.1;(-2.25);1e300;1e-320;3.7",
        K: "0;1;2;(-0);160;NaN;4294967296;(-7)",
        B: "i % 4 === 1;R < R;R >= K;R === V",
        S: "V = R;V += R;V += F;V *= F;V = i;if (B) { S; };console.log(R);console.log(1 / V);console.log(R | 0);for (let j = 0; j < 3; j++) { S; }",
    }
    return `class Body {
y = ${random.between(-3, 3)};
constructor(public x: number) {}
}
let level = ${random.pick(["0", "0.5", "3"])};
function scale(value: number) { return value * ${random.pick(["0.9", "2", "-1"])}; }
const bodies = [${random.several(2, 3, () => `new Body(${random.pick(["1", "-0", "2.5", "1073741824", "undefined"])})`).join(", ")}];
function step(a: Body, b: Body) {
let local = ${random.pick(["0", "a.y", "0.25"])};
for (let i = 0; i < 5; i++) {
${statements(random, grammar, 2, 6)}
}
console.log(local);
}
for (const body of bodies) step(body, bodies[0]);
for (const body of bodies) console.log(body.x + " " + 1 / body.y + " " + level);`
}

/** Constant tables and records, which may be changed or told apart by some roundabout way. @type {Theme} */
function tables(random) {
    const grammar = {
        A: "table;rows[i & 1];row();alias;(loose as number[]);holder.list",
        O: "record;point();points[i & 1]",
        S: "console.log(A[i]);console.log(A.length + O.p);console.log(A.join());console.log(A.slice(1).concat(A).length);alias = A;loose = A;" +
            "console.log(`${A === A} ${O === O}`);console.log(rows.indexOf(A));" +
            "{ const now = A; console.log(`${now === alias}`); alias = now; };if (i === 2) { W; };if (i === 2) { W; }",
        W: "A[1] = i;A.push(7);A.pop();A.reverse();A.sort((a, b) => b - a);A.length = 1;A.fill(4);A.splice(0, 1);O.p = i;loose[0] = 9;" +
            '(O as any)["p"] = 8;Object.assign(O, { p: 6 });rows[0] = A;holder.list = A;A.unshift(2)',
    }
    return `const table = [3, 1, 4000000000, 1.5], rows = [[1, 2], [3, 4, 5]], record = { p: 1, name: "r" }, holder = { list: [8, 9] };
const points = [{ p: 2, name: "a" }, { p: 3, name: "b" }];
function row() { return [5, 6, 7]; }
function point() { return { p: 4, name: "c" }; }
let alias = [0], loose: any = [1];
for (let i = 0; i < 4; i++) {
${statements(random, grammar, 1, 4)}
}
console.log(JSON.stringify([table, rows, record, holder, points, row(), point(), alias]));`
}

/** Globals and objects that change in handlers and other fibers, while the main one waits. @type {Theme} */
function fibers(random) {
    const grammar = {
        N: "count;shared.value;list.length;K;(N + N);(N * K)",
        K: "1;2;0.5;1073741823",
        W: 'count++;count = N;shared.value += N;shared = new Cell(N);list.push(N);list.pop();list = [N];label += "x";console.log(N + label);console.log(list[0])',
        S: "W;W;console.log(N);pause(1);wait();control.raiseEvent(9, 1); pause(1);control.runInParallel(() => { W; W; });" +
            "for (let i = 0; i < list.length && i < 4; i++) { S; console.log(list[i]); };{ const old = shared; S; console.log(old.value); }",
    }
    return `class Cell { constructor(public value: number) {} }
let count = 0, shared = new Cell(1), list = [1, 2, 3], label = "";
function wait() { pause(2); }
control.onEvent(9, 1, () => {
${statements(random, grammar, 1, 3, "W")}
});
${statements(random, grammar, 4, 10)}
pause(1);
console.log(count + " " + shared.value + " " + list + label);`
}

/** More live values than there are registers, across calls, a large switch and many `try` statements. @type {Theme} */
function crowds(random) {
    const names = random.several(6, 22, index => `v${index}`), cases = random.several(0, 40, index => index * random.pick([1, 1, 1, 3]) - 4)
    const grammar = {
        V: names.join(";"),
        N: "V;V;i;7;((V + N) | 0);(V ^ N);(V * 0.5);(N - V);risky(V);(V > N ? V : N);many(V, N, V, V, N, V)",
        S: "V = N;V += N;[V, V] = [V, V];if (V > V) { S; };try { S; V = risky(N); } catch (error) { V = error; };try { S; } finally { V++; };" +
            "for (let j = 0; j < 2; j++) { S; }",
    }
    const arms = [...new Set(cases)].map(value => `case ${value}: ${statements(random, grammar, 0, 1)} ${random.pick(["break;", "break;", "continue;", ""])}`)
    return `function risky(value: number) { if (value % 5 === 3) throw value + 1; return value; }
function many(a: number, b: number, c: number, d: number, e: number, f: number) { return a - b + c - d + e - f; }
function crowd(seed: number) {
let ${names.map((name, index) => `${name} = seed + ${index * 3}`).join(", ")};
for (let i = 0; i < 6; i++) {
try {
${statements(random, grammar, 1, random.pick([4, 24]))}
switch (${random.pick(["i * 3 - 2", "v0 % 30", "(v1 | 0) & 31"])}) {
${arms.join("\n")}
default: v2++;
}
} catch (error) { v3 -= error; }
}
console.log([${names.join(", ")}].join());
}
crowd(1);
crowd(${random.pick(["-9", "2.5", "1073741800"])});`
}

/** One name that is a field, an accessor or an entry; objects as operands; and the library reached through `any`. @type {Theme} */
function members(random) {
    const grammar = {
        O: "things[i % things.length];things[0];plain;guarded;(loose as Sized)",
        N: "O.size;O.size;i;2;(N + N);(N * 2);(amount as any);(+amount);((amount as any) + N);list.length;list.indexOf(N);text.length",
        L: "list.slice(1);list.concat([N]);list.map((n: number) => n + N);list.filter((n: number) => n > N);text.split(\"b\");list.slice().sort((a: number, b: number) => a % 3 - b % 3)",
        S: "O.size = N;O.size += N;O.size++;console.log(N);console.log(`${(amount as any) < N} ${amount}`);loose = O;loose.size = N;list.push(i);" +
            'console.log(L.join("+"));console.log(list.reduce((a: number, b: number) => a - b));console.log(text.substring(i, 3) + text.charAt(i));' +
            'console.log(loose["size"]);if (N > N) { S; };list.reverse()',
    }
    const length = random.pick([3, 3, 9, 70])
    return `interface Sized { size: number }
let reads = 0;
class Plain { size = 1; }
class Guarded {
held = 2;
get size() { reads++; return this.held; }
set size(value: number) { this.held = value % 100; ${random.pick(["", "plain.size++;"])} }
}
class Doubled extends Guarded {
get size() { return this.held * 2; }
set size(value: number) { this.held = value - 1; }
}
class Amount {
valueOf() { ${random.pick(["", "reads += 10;", "plain.size = reads;"])} return ${random.pick(["3", "-0", "0.5", "reads"])}; }
toString() { return "amount" + reads; }
}
const plain = new Plain(), guarded: Guarded = new ${random.pick(["Guarded", "Doubled"])}(), amount = new Amount();
const things: Sized[] = [${random.shuffled(["plain", "guarded", "{ size: 5 }", "new Doubled()"]).slice(random.between(0, 3)).join(", ")}];
let loose: any = things[0];
const list: any = [${random.several(length, length, () => random.between(0, 50)).join(", ")}], text: any = "abcabc";
for (let i = 0; i < ${length > 9 ? 1 : 4}; i++) {
${statements(random, grammar, 2, length > 9 ? 3 : 7)}
}
console.log(things.map(thing => thing.size).join() + " " + reads);`
}

/** Each with its weight. The last are slow to compile. @type {[Theme, number][]} */
const THEMES = [
    [kernel, 24], [strings, 12], [bounds, 10], [dispatch, 8], [fractions, 7], [tables, 6], [fibers, 6], [crowds, 6], [members, 6],
    [sweep, 8], [absences, 5], [formats, 5], [twins, 5], [lookups, 4],
    [latecomers, 3], [wideLiterals, 2], [wideClasses, 2], [hugeFrames, 0.5], [multitudes, 1],
]

module.exports = { THEMES }
