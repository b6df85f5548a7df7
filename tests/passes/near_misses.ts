// Each of these is one step from something that the optimiser may do.

// The double nearest to 0.1 is above it, so some products lie just above a whole number.
function roundedUp(count: number) {
    let sum = 0
    for (let i = 0; i < count; i++) sum += Math.ceil(i * 0.1)
    return sum
}
console.log(roundedUp(200))  // prints: 2080

// A write beyond the end leaves undefined behind it.
const sparse = [1]
for (let i = 3; i < 5; i++) sparse[i] = i
for (let i = 0; i < sparse.length; i += 2) console.log(sparse[i] + 1)
// prints: 2
// prints: NaN
// prints: 5

// These differ only in where their cases lead.
function forwards(key: number) {
    switch (key) { case 0: return "a"; case 1: return "b"; case 2: return "c"; case 3: return "d"; case 4: return "e"; case 5: return "f" }
    return "-"
}
function swapped(key: number) {
    switch (key) { case 1: return "a"; case 0: return "b"; case 2: return "c"; case 3: return "d"; case 4: return "e"; case 5: return "f" }
    return "-"
}
for (const pick of [forwards, swapped, forwards]) console.log([0, 1, 2, 5, 6].map(key => pick(key)).join(""))
// prints: abcf-
// prints: bacf-
// prints: abcf-

// The only function that this can be reads `this`.
const counter: any = { count: 4, read: function (this: any) { return this.count } }
console.log(counter.read())  // prints: 4
