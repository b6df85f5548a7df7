// options: --heap 7152
// skip: --move-objects
// Small survivors lie all over the heap, and then one object needs most of what is free.
class Cell { constructor(public index: number, public weight: number) { } }
const kept: Cell[] = []
kept.length = 60
function scatter() {
    const all: Cell[] = []
    all.length = 180
    for (let i = 0; i < all.length; i++) all[i] = new Cell(i, i / 8)
    for (let i = 0; i < kept.length; i++) kept[i] = all[i * 3]
}
control.runInParallel(scatter)
pause(1)
const large = Buffer.create(4000)
let sum = 0
for (const cell of kept) sum += cell.index + cell.weight
console.log(`${large.length} ${sum}`)  // prints: 4000 5973.75
