// Themes for the ways in which a function can be reached, and for routines that are nearly alike.
"use strict"
const { fill, statements } = require("./grammar")

/** A family of classes whose one method is called directly, virtually, by name, by key and as a value. @type {import("./themes").Theme} */
function dispatch(random) {
    const heads = ["a: number = 1, b?: number", "a?: number", "a: number = 2, b: number = a", "...rest: number[]", ""]
    const classes = random.several(2, 9, index => {
        const head = random.pick(heads), used = head.includes("rest") ? "rest.length + (rest[1] ?? 0)" : head.includes(", b") ? "a * 2 + (b ?? 9)" : head ? "(a ?? 5)" : "0"
        const members = [
            `act(${head}): number { return this.level + ${used} + ${index}; }`,
            `pure(a: number = 3, b: number = 4) { return a - b + ${index}; }`,
            random.pick(["", "", `get extra() { return (a?: number) => (a ?? 7) + this.level + ${index}; }`]),
            random.pick(["", "", `#own${index} = ${index};\nreveal() { return this.#own${index}++; }`]),
        ]
        return `class C${index} extends ${index && random.chance(0.6) ? `C${random.between(0, index - 1)}` : "Base"} {\n${members.filter(() => random.chance(0.8)).join("\n")}\n}`
    })
    const grammar = {
        C: classes.map((_, index) => `C${index}`).join(";"),
        O: "all[i % all.length];all[0];one;make(i);make(2);(new C() as Base)",
        D: "(O as any);(O as any);literal;(i % 2 ? literal : O as any)",
        A: "N;N, N;;N, N, N;...[N, N];undefined, N",
        N: 'i;2;0.5;O.level;O.act(N);(O as Actor).act();D.act(A);D[key](A);D.pure(A);O.reveal();O.extra(N);D.extra(A);take(O.pure);take(D.pure);' +
            "(O instanceof C ? 1 : 0);(+named);Object.keys(D).length;free.apply(undefined, [N, N]);viaThis.call(O, N);literal.act(A)",
        S: 'console.log(N);console.log(N);one = O;O.level = N;D.level = N;D["lev" + "el"] += 1;console.log(`${O} ${named}`);console.log("" + D);' +
            'key = "pure";{ const it = O; if (it instanceof C) console.log(it.act() + it.pure()); else console.log((it as Base).act()); };' +
            "for (let j = 0; j < 3; j++) { S; };console.log(typeof D.act + typeof D.absent);console.log(`${key in D}`)",
    }
    return `interface Actor { act(a?: number, b?: number): number }
class Base {
level = 1;
constructor() { ${random.pick(["", "", "console.log(this.pure());", "this.level = this.pure(1);"])} }
act(a?: number, b?: number): number { return this.level - (a ?? 0); }
pure(a?: number, b?: number): number { return b ?? -1; }
reveal() { return 0; }
get extra() { return (a?: number): number => this.level; }
toString(radix?: number) { return "base" + this.level + radix; }
}
${classes.join("\n")}
class Named {
${random.pick(['toString = () => "12";', "valueOf = () => 4;", 'get toString() { return () => "8"; }', "valueOf(by?: number) { return by ?? 6; }"])}
}
const named = new Named(), all: Base[] = [${random.several(1, 5, () => fill(random, grammar, "new C()", 1)).join(", ")}];
const literal: any = { level: 5, act: function (this: any, a?: number) { return this.level * (a ?? 1); }, pure: (a?: number) => a ?? 8, extra: () => 3 };
let one: Base = new Base(), key = "act";
function make(kind: number): Base { return kind > 1 ? ${fill(random, grammar, "new C() : kind ? new C() : new C()", 1)}; }
function take(f: (a?: number) => number) { return f(10); }
function free(a: number, b: number) { return a * 3 + b; }
function viaThis(this: Base, a: number) { return this.level + a; }
for (let i = 0; i < 3; i++) {
${statements(random, grammar, 2, 7)}
}`
}

/** Functions that are the same, or differ in one place: a constant, an operator, or where a case leads. @type {import("./themes").Theme} */
function twins(random) {
    const grammar = {
        N: "x;x;y;K;((N + N) | 0);(N ^ K);(N * K);(N > K ? N : K);box.count;note(N);list[x & 3]",
        K: "1;2;3;200;70000;0.5",
        S: "y = N;y += N;box.count = N;list[y & 3] = N;note(N);if (N > N) { S; };if ((N as number) === K) return N;console.log(N)",
    }
    const arms = random.several(2, 9, () => `${statements(random, grammar, 1, 2)} ${random.pick(["break;", "break;", "return y;", ""])}`)
    const ending = statements(random, grammar, 0, 3), labels = arms.map((_, index) => index)
    const twin = (/** @type {number} */ index) => {
        const order = random.chance(0.3) ? random.shuffled(labels) : labels
        const body = `switch (x) {\n${arms.map((arm, place) => `case ${order[place]}: ${arm}`).join("\n")}\n}\n${ending}\nreturn y;`
        const places = [...body.matchAll(/ [23](?=[;) ])| > | \+ /g)], changed = random.chance(0.5) && places.length ? random.pick(places) : undefined
        const other = { " 2": " 3", " 3": " 2", " > ": " >= ", " + ": " - " }[changed?.[0] ?? ""]
        return `function twin${index}(x: number, y: number): number {\n${changed ? body.slice(0, changed.index) + other + body.slice(changed.index + changed[0].length) : body}\n}`
    }
    const functions = random.several(2, 4, twin)
    // These become alike only once the functions that they call have been folded.
    const callers = random.several(0, 5, index =>
        `function caller${index}(x: number, y: number) { return twin${random.between(0, functions.length - 1)}(y & 3, x) + 1; }`)
    return `const box = { count: 1 }, list = [1, 2, 3, 4];
let notes = 0;
function note(value: number) { notes = (notes * 3 + value) % 1000; return value; }
${[...callers, ...functions].join("\n")}
const all = [${[...functions.map((_, index) => `twin${index}`), ...callers.map((_, index) => `caller${index}`)].join(", ")}];
for (let x = -1; x <= ${arms.length}; x++) console.log(all.map(each => each(x, x * ${random.pick(["2", "0.5", "-1"])})).join());
console.log(box.count + " " + list + " " + notes);`
}

/** Literals that are only read, by name and by key, and a constructor whose calls depend on the class. @type {import("./themes").Theme} */
function lookups(random) {
    const grammar = {
        T: "prices;prices;sizes;(i % 2 ? prices : sizes)",
        K: `keys[i];keys[i];"pear";"fig" + "";keys[i].slice(0, 3);(i + "")`,
        O: "shapes[i % shapes.length];shapes[0];(new Round() as Measured)",
        N: "i;2;T[K];T[K];T.fig;O.area(N, 2);O.area(i, N);(N + N);measure(N, 1);(T.hasOwnProperty(K) ? 1 : 0)",
        S: "console.log(N);console.log(N);console.log(`${K in T}`);console.log(Object.keys(T).join());console.log((T as any).hasOwnProperty(K));" +
            `{ const own: typeof prices = { fig: i, pear: 3 }; console.log(own["" + K] + own.fig); };` +
            "if (N > N) { S; };for (let j = 0; j < 2; j++) { S; };if ((N as number) === 2.25) for (; ; ) {}",
    }
    const early = random.pick(["if (this instanceof Flat) (this as Flat).prepare();", "if (this instanceof Flat) (this as Flat).prepare();", ""])
    return `interface Measured { area(wide: number, high: number): number }
class Shape {
constructor() { ${early} }
area(wide: number, high: number) { return wide * high + 1; }
}
class Round extends Shape {
radius = 3;
area(wide: number, high: number) { return wide * 3 - high; }
}
class Flat extends Shape {
side = 2;
prepare() { console.log(this.side); }
}
class Square extends Flat {
corner = 4;
prepare() { console.log(this.corner + " " + this.side); }
}
const shapes: Measured[] = [new Flat(), new Square(), new Round(), { area: (wide: number) => wide }].slice(${random.between(0, 2)});
const measure = new Round().area, keys = ["fig", "pear", "plum", "1"];
const prices: { [name: string]: number } = { fig: 1, pear: 2.5 }, sizes: { [name: string]: number } = { ${random.pick(["fig: 7, pear: 8", "plum: 3, fig: 4", "fig: 5"])} };
for (let i = 0; i < 4; i++) {
${statements(random, grammar, 1, 4)}
}`
}

module.exports = { dispatch, lookups, twins }
