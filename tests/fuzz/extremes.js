// Themes that go past one of the compiler's limits, where it gives up on a detail or takes another way.
"use strict"
const { fill, statements } = require("./grammar")

/** Literals with many computed members, whose order shows. @type {import("./themes").Theme} */
function wideLiterals(random) {
    const grammar = { N: 'next();next();next();(next() * 0.5);(next() | 0);7;seed;(seed > 2 ? next() : 1);risky();[next(), 2][1];("" + next()).length' }
    const keys = random.several(6, random.pick([12, 40]), index => `k${index}`), values = () => keys.map(() => fill(random, grammar, "N", 2))
    const read = random.shuffled(keys).slice(0, random.between(1, keys.length))
    return `let count = 0, kept: any;
function next() { return ++count; }
function risky() { if (count % 23 === 22) throw count++; return count * 1000000; }
function make(seed: number) { return { ${values().map((value, index) => `${keys[index]}: ${value}`).join(", ")} }; }
function row(seed: number) { return [${values().join(", ")}]; }
const made: { ${keys.map(key => `${key}: number`).join("; ")} }[] = [];
for (let i = 0; i < 4; i++) {
try {
made.push(make(i));
console.log(row(i).join());
} catch (error) { console.log("threw " + error); }
}
for (const each of made) {
${random.pick(["", "each.k1 += 0.25;", "kept = each; console.log(Object.keys(kept).map(key => kept[key]).join());", 'kept = each; console.log(kept["k" + count % 6] + " " + kept.absent);'])}
console.log([${read.map(key => `each.${key}`).join(", ")}].join());
}`
}

/** A class with more fields than one word of bits tells apart, set by a deep chain of calls. @type {import("./themes").Theme} */
function wideClasses(random) {
    const fields = random.several(random.pick([3, 30, 66]), 72, index => `f${index}`), depth = random.between(1, 14)
    const value = () => random.pick(["seed", "seed * 0.5", "seed << 30", "3", `this.${random.pick(fields)}`, `(this.${random.pick(fields)} | 0) + 1`, '"" + seed as any'])
    const stores = random.shuffled(fields).map(field => ({ at: random.between(0, depth), text: `${random.pick(["", "", "", "if (seed > 1) "])}this.${field} = ${value()};` }))
    const step = (/** @type {number} */ at) => [...stores.filter(store => store.at === at).map(store => store.text), at < depth ? `this.step${at + 1}(seed);` : ""]
    const methods = Array.from({ length: depth + 1 }, (_, at) => `step${at}(seed: number) {\n${(random.chance(0.3) ? step(at).reverse() : step(at)).join("\n")}\n}`)
    return `class Wide {
${fields.map(field => `${field}: number;`).join(" ")}
constructor(seed: number) { this.step0(seed); }
${methods.join("\n")}
}
class Wider extends Wide {
last = [1.5];
step${random.between(0, depth)}(seed: number) { console.log(this.${random.pick(fields)}); }
}
for (const each of [new Wide(1), new Wide(3), new ${random.pick(["Wide", "Wider"])}(2)]) {
for (let i = 0; i < 3; i++) each.${random.pick(fields)} += [i / 4][0];
console.log([${fields.filter(() => random.chance(0.8)).map(field => `each.${field}`).join(", ")}].join().slice(0, 390));
}`
}

/** More live values than one instruction can reach in a frame. @type {import("./themes").Theme} */
function hugeFrames(random) {
    const names = random.several(262, 290, index => `v${index}`)
    const grammar = {
        V: [...names.slice(0, 6), ...names.slice(-6), ...random.several(4, 4, () => random.pick(names))].join(";"),
        S: "V = V + V;V = next(V);[V, V] = [V, V];if (V > V) { S; };try { S; V = next(V); } catch (error) { V = error; };V = V * 0.5;console.log(V)",
    }
    return `let count = 0;
function next(value: number) { if (++count > ${names.length} && count % 3 === 0) throw count; return (value + count) | 0; }
function crowd(seed: number) {
let ${names.map(name => `${name} = next(seed)`).join(", ")};
for (let i = 0; i < 3; i++) {
try {
${statements(random, grammar, 2, 8)}
} catch (error) { v1 -= error; }
}
let sum = 0;
${names.map(name => `sum = (sum * 3 + ${name}) % 65521;`).join("\n")}
console.log(sum);
}
crowd(${random.between(0, 9)});`
}

/** More places that make arrays, maps, closures or instances than a fact lists. @type {import("./themes").Theme} */
function multitudes(random) {
    const kinds = random.shuffled([
        (/** @type {number} */ n) => `[${n}, 1]`, (/** @type {number} */ n) => `{ p: ${n} }`, (/** @type {number} */ n) => `(a?: any) => a + ${n}`,
    ]).slice(0, random.between(1, 2))
    const arms = Array.from({ length: 520 }, (_, index) => `case ${index}: return ${kinds[index % kinds.length](index)};`)
    const grammar = {
        X: "any(K);any(K);any(K);held;mine;record;square",
        K: "i;(i * 101);600;600;601;602;603",
        V: '1;0.5;"text";undefined;lengthOf(X);X.p;X[i]',
        S: "console.log(`${V}`);console.log(`${V}`);held = X;{ const it = any(600); W; };{ const it = X; if (Array.isArray(it)) { W; } };{ const it = X; if (it.p !== undefined) it.p = V; };" +
            '{ const it = X; if (typeof it === "function") console.log(`${it(V)}`); };console.log(`${mine[0]} ${mine[2]} ${mine.length} ${record.p} ${shape.area()}`)',
        W: "it.push(V);it.pop();it[0] = V;it.length = 1;it.reverse()",
    }
    return `class Shape { p: any = 2; area() { return this.p + 1; } }
class Square extends Shape { area() { return this.p + this.p; } }
const mine: any = [1, 2, 3], record: any = { p: 4 }, shape: Shape = new ${random.pick(["Shape", "Square"])}(), square: any = shape;
let held: any = [0];
function lengthOf(it: any) { return typeof it === "function" ? -1 : it.length; }
function any(kind: number): any {
switch (kind) {
${arms.join("\n")}
case 600: return mine;
case 601: return record;
case 602: return shape;
default: return (a?: any) => a + a;
}
}
for (let i = 0; i < 4; i++) {
held = any(i * 173);
${statements(random, grammar, 3, 8)}
}
console.log(\`\${mine} \${record.p} \${(any(602) as Shape).area()}\`);`
}

module.exports = { hugeFrames, multitudes, wideClasses, wideLiterals }
