// Sorting across several batches: the order, its stability, and that nothing is lost when a comparison throws.
let seed = 1
const draw = (limit: number) => (seed = seed * 75 % 65537) % limit

function isSortedStably(count: number, key: (index: number) => number) {
    const items: number[] = []
    for (let i = 0; i < count; i++) items.push(key(i) * 1000 + i)
    items.sort((a, b) => Math.floor(a / 1000) - Math.floor(b / 1000))
    return items.length == count && items.every((item, i) => i == 0 || items[i - 1] < item)
}
const counts = [0, 1, 2, 63, 64, 65, 128, 129, 300]
console.log(counts.every(count => isSortedStably(count, () => draw(20))))  // prints: true
console.log(counts.every(count => isSortedStably(count, i => i) && isSortedStably(count, i => 300 - i)))  // prints: true

const numbers: number[] = []
for (let i = 0; i < 150; i++) numbers.push(i * 37 % 150)
let comparisons = 0
try {
    numbers.sort((a, b) => {
        if (++comparisons == 700) throw "enough"
        return a - b
    })
} catch (reason) {
    console.log(reason)  // prints: enough
}
console.log(numbers.sort((a, b) => a - b).every((item, i) => item == i))  // prints: true
