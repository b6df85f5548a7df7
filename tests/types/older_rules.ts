// tsc refuses lines 3, 6: MakeCode's TypeScript 2.6 accepts them, and so does thumbc.
enum Side { Left, Right }
const side: Side = 7
console.log(side)  // prints: 7

const entry: [number, string] = [1, "a", 2]
console.log(entry.length)  // prints: 3

class Actor { get size() { return 1 } }
interface Actor { size: number }
console.log(new Actor().size)  // prints: 1

function text<T>(item: T) { return item.toString() }
console.log(text(12))  // prints: 12

function read(count: number) { if (count > 1) return false; return "a|b" + count }
let line = read(1)
if (line) console.log(line.split("|").length)  // prints: 2
const fixed = read(2)
console.log(fixed ? fixed.length : -1)  // prints: -1
line = true
