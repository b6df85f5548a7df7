// A literal that is filled as its elements are computed moves above those of them that are in flash.
// options: --disable localize,devirtualize
const table = [3, 1], rows = [1, 2], record = { p: 1 }, holder = [8, 9], points = [{ p: 2 }, { p: 3 }]
function row() { return [5, 6] }
let alias = [0]
console.log(points[0].p)  // prints: 2
console.log(JSON.stringify([table, rows, record, holder, points, row(), alias]))
// prints: [[3,1],[1,2],{"p":1},[8,9],[{"p":2},{"p":3}],[5,6],[0]]
