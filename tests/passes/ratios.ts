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
