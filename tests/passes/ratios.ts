// Formulas that are worked out in integers, over values that include the boundaries where doubles round the other way.
let sums: number[] = []
function note(index: number, value: number) {
    sums[index] = (Math.imul(sums[index], 31) + value + (1 / value < 0 ? 7 : 0)) | 0
}

function sweep(from: number, to: number) {
    for (let v = from; v < to; v++) {
        note(0, Math.round(v / 6))
        note(1, Math.floor(v * 0.7))
        note(2, Math.ceil(v * 0.1))
        note(3, Math.trunc(v / -3 + 9))
        note(4, Math.round(v / 100 * 115))
        note(5, Math.floor(100 / (v % 7) + 0.5) | 0)
        note(6, v * 0.1 > 0.3 ? 1 : v * 0.1 == 0.3 ? 2 : 3)
        note(7, (v * 1.1) | 0)
    }
}
sweep(-95, 95)
sweep(2 ** 30 - 3, 2 ** 30 + 3)
console.log(sums.join(" "))

let minimal = 1, classic = 1, square = 2, hash = -2128831035
for (let i = 0; i < 50; i++) {
    minimal = (minimal * 16807 + 1) % 2147483647
    classic = (classic * 1103515245 + 12345) % 2147483648
    square = (square * square + 3) % 1000000007
    hash = ((hash ^ i) * 16777619) | 0
}
console.log(minimal + " " + classic + " " + square + " " + hash)

// The inverse of a rounded quotient is not exact, and a rough zero may be negative.
for (let i = 93; i < 95; i++) console.log(Math.floor(1 / (1 / i)))
for (let i = 49; i < 51; i++) console.log(Math.ceil(2 / (1 / i)), 1 / (1 / i) === i, 1 / (1 / i) > i)
let inverses = 0
for (let above = 1; above < 12; above++)
    for (let below = 1; below < 120; below++) inverses += (256 / (above / below)) | 0
console.log(inverses)
for (let i = 3; i < 5; i++) console.log(1 / Math.round(i / 5 - i * 0.2))
