// An object that stands for a number is converted exactly once, even if nothing reads the result.
let calls = 0
const four: any = { toString() { calls++; return "4" } }
const root = Math.sqrt(four), parsed = parseFloat(four), angle = Math.atan2(1, four)
console.log(calls)
console.log(Math.min(four, 5, 6), Math.max(four, 1, 2), Math.hypot(3, four), calls)
const negative: any = { valueOf() { calls++; return -1 } }
console.log(Math.sign(negative), calls)
