const squares = { 1: 1, 2: 4 }
function twice(key: keyof typeof squares) { return key * 2 }
console.log(twice(2))
interface Rows { 0: string; 7: string; "8": string }
const first: keyof Rows = 7, quoted: keyof Rows = "8"
const spread = { ...squares, [3]: 9 }
const picked: keyof Pick<typeof spread, 1 | 3> = 3
console.log(first + 1, quoted.length, picked * 2)
