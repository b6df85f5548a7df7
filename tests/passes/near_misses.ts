// Each of these is one step from something that the optimiser may do.

// The double nearest to 1.1 is above it, so some products lie just above a whole number.
let rounded = 0
for (let i = 1048576; i < 1048876; i++) rounded += Math.ceil(i * 7 * 1.1)
console.log(rounded)  // prints: 2422556070

// The test needs the old value, which must not share the new one's register.
function countDown() {
    let left = 3
    while (left-- > 0) console.log("tick")
}
countDown()
// prints: tick
// prints: tick
// prints: tick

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
interface Counter { count: number, read(): number }
const counter: Counter = { count: 4, read() { return this.count } }
class Reading { value = counter.read() }
counter.count++
console.log([new Reading(), new Reading()][1].value)  // prints: 5
