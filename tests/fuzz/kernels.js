// Loops over whole numbers alone, which the optimiser gives guards and fast versions, and data that makes those fail.
// They stand apart from other code, where one fraction would spoil every fact that it reached.
"use strict"
const { fill } = require("./grammar")

/** @typedef {import("./random").Random} Random */

const EDGES = [15, 16, 24, 30, 30, 31, 31, 32].flatMap(bits => [2 ** bits, 2 ** bits - 1, -(2 ** bits), -1 - 2 ** bits])

/** @type {import("./grammar").Grammar} */
const FORMS = {
    // An integer, or undefined.
    N: "V;V;V;A;K;(N + N);(N - N);(N * N);(N * K);(-N);(N % K);(N % N);(N & M);(N >> 2);(N >>> 0);(N | 0);(N ^ N);" +
        "((N + N + N) | 0);((N * K + N) & M);Math.abs(N);Math.min(N, N);Math.max(N, K);Math.floor(N / N);Math.floor(N / K);" +
        "Math.imul(N, N);(B ? N : N);(2 ** (N & 31));(2 ** (N & 7));(2 ** (N % 9 + 8));((N & 255) ** 3);(3 ** (V & 31));O(R);O(R);O(R);(R | 0);" +
        "((V * L + K) % P);((V * L) % P);((V * V + N) % P);((V * L + K) & M);((V * L) >>> 0);((V >>> 3) * L % P);" +
        "(s << 1 | s >>> 31);(t >>> 9 ^ t << 23);(v >>> 8 | v << 23);(N - (V >> 3));((V << 4) - N);(N + Math.imul(V, V));" +
        "(N - Math.imul(V, V));((V >> 28) & 255);((V >>> 24) & 255);wide[I & 3];(wide[i & 3] ^ N);(mixed[I] | 0);" +
        "((V << 7) | (V >>> 25));((V >>> 5) & 63);(N + (V << 2));(N ^ (V >>> 3));(N & ~V);text.charCodeAt(I);bytes[I & 7];box.count",
    // A formula with fractions.
    R: "(V / K);(N / K);(N * F);(N / N);(N / F);(R + K);(R + F);(N - R);(R * K);(R / K);(R + R);(R - R);(R * F);(-R);(K / R);(1 / R);(N / R);(R / R);(R * R);" +
        "(V / 5 - V * 0.2)",
    B: "(V < V);(N < N);(N >= N);(N > F);(F >= N);(R > F);(R <= N);(R === N);((N as number) === N);((N & 1) === 0);" +
        `(text.charAt(I) === "a");(text[I] !== text.charAt(I));(text.charAt(I) < "c")`,
    V: "s;s;t;v;v;i",
    A: "data[I];data[I];data[i];words[I];words[i & 3]",
    I: "i;(i - 1);(i + 1);(V & 3);(V % 5);v",
    K: "1;2;3;3;4;5;7;10;31;100;255;1000;40000;(-1);(-3);(-4)",
    F: "0.5;0.25;1.5;0.1;0.7;0.8;100.5;2.5;(-0.5);(-0.3);0.001;(1 / 3);3.14159",
    L: "75;16807;48271;1664525;16777619;1103515245;2654435761",
    M: "255;0xffff;0x7fffffff;0xfffff",
    P: "65537;1000003;233280;2147483647;2147483648;4294967296;4294967291;(v + 70000)",
    O: "Math.round;Math.round;Math.floor;Math.ceil;Math.trunc",
    S: "s = N;s = N;t = N;s += N;t -= N;t++;data[I] = N;data[i] += N;words[I] = N | 0;words[i & 3] ^= N;words.push(N | 0);" +
        "wide[I & 3] = N >>> 0;mixed[i & 3] = B ? N >>> 0 : N | 0;bytes[I] = N;bytes[I & 7] = R;bytes[i & 7] += N;box.count += N;console.log(N);console.log(1 / N);if (B) S;if (B) S;if (B) continue;" +
        "if (B && i > 4) break;if (i === 5) data.pop();for (let j = 0, w = N; j < 3; j++, w += N) s = N + w;reals[I] = R;" +
        "console.log(reals[I] + N);console.log(O(reals[i & 1] * F));console.log(text.indexOf(text.charAt(I)))",
}

/** @param {Random} random @param {number} edges The chance of one. */
const integer = (random, edges) => random.chance(edges) ? random.pick(EDGES) : random.between(-20, random.pick([9, 40, 1100, 70000]))

/** @param {Random} random */
function kernel(random) {
    const edges = random.pick([0, 0.1, 0.4])
    const data = random.several(3, 12, () => integer(random, edges))
    const words = random.several(4, 6, () => integer(random, 0.7) | 0)
    const body = random.several(1, 4, () => fill(random, FORMS, "S", random.between(3, 6)))
    const value = random.pick(["data[i]", "data[i]", `i * ${integer(random, 0)} + ${integer(random, edges)}`, "i * 5 - 15"])
    return `{
const data = [${data.join(", ")}], words = [${words.join(", ")}], reals = [0.5, 2, -1.25];
const wide = [${random.several(4, 4, () => integer(random, 0.7) >>> 0).join(", ")}], mixed = [-1, 4294967295, -2147483648, 2147483648];
const bytes = Buffer.create(8), box = { count: ${integer(random, edges)} }, text = "${random.pick(["abcab", "aé€a"])}";
let s: number = ${integer(random, edges)}, t: number = ${integer(random, edges)};
for (let i = 0; i < ${random.pick(["data.length && i < 20", data.length, data.length + 2])}; i++) {
const v = ${value};
${body.join(";\n")};
}
console.log(s + " " + t + " " + box.count);
for (let i = 0; i < 14; i++) console.log(data[i] + " " + words[i] + " " + reals[i] + " " + bytes[i & 7] + " " + wide[i & 3] + " " + mixed[i & 3]);
}`
}

/** One formula with fractions, on every integer of a range: a wrong rounding shows only at a few. @param {Random} random */
function sweep(random) {
    const forms = { ...FORMS, V: "i", N: "i;i;i;(i + K);(i * K);(K - i)", F: `${FORMS.F};0.1;0.2;0.3;0.6;1.1;0.07`, B: "(R > F);(R <= N);(R === N);(R >= K)" }
    const first = random.pick([-100, 0, 0, 900, 2 ** 20, 2 ** 30 - 150]), formula = fill(random, forms, random.pick(["O(R)", "O(R)", "(R | 0)", "(B ? 1 : 0)"]), random.between(1, 4))
    return `let hash = 0, minusZeros = 0;
for (let i = ${first}; i < ${first + 300}; i++) {
const value = ${formula};
hash = (hash * 31 + value) | 0;
${random.pick(["", "", "if (1 / value === -Infinity) minusZeros++;"])}
}
console.log(hash + " " + minusZeros);`
}

module.exports = { kernel, sweep }
