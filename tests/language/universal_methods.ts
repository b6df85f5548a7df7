// toString, valueOf and hasOwnProperty can be read from any value, and not only called.
class Plain { size = 1 }
class Spoken { toString() { return "spoken" } }
const values: any[] = [[1, 2], { size: 2 }, new Plain(), new Spoken(), 5, "text", true, { toString: () => "own" }]
for (const value of values) {
    console.log(typeof value.toString, typeof value.valueOf, typeof value.hasOwnProperty)
    console.log(value.toString?.(), value.valueOf?.() === value, value.hasOwnProperty?.("size"), value.hasOwnProperty(...["size"]))
}
const { hasOwnProperty } = values[1]
console.log(hasOwnProperty.call(new Plain(), "size"), hasOwnProperty.call({}, "size"))
const typed = { size: 3 }
console.log(typed.toString?.(), new Plain().toString?.(), new Spoken().toString?.())
