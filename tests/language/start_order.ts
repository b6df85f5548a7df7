// Functions, classes, enums and constants that fold exist from the start. Other globals start undefined.
function report() { return [LIMIT, NAME, Mode.On, Mode[1], new Late().size, late.twice(2), list, count].join("|") }
console.log(report())  // prints: 12|n12|1|On|12|4||
// in node: ReferenceError
function setEarly() { count = 5; replaced = 5 }
setEarly()
let count: number
let replaced = 6
const LIMIT = 3 * 4
const NAME = "n" + LIMIT
const list = [1]
enum Mode { Off, On }
class Late { size = LIMIT }
namespace late { export function twice(n: number) { return n * 2 } }
console.log(report() + " " + replaced)  // prints: 12|n12|1|On|12|4|1|5 6
