// MakeCode's rules for indexes, and for the order of keys.
const list = [10, 20, 30]
console.log(list[1.7] + " " + list[3] + " " + list[-1])  // prints: 20 undefined undefined
// in node: undefined undefined undefined
list[-1] = 5
list[0.5] = 11
list[4] = 50
console.log(list.join() + " " + list.length)  // prints: 11,20,30,,50 5
// in node: 10,20,30,,50 5
console.log("[" + "ab"[2] + "ab"[-1] + "]")   // prints: []
// in node: [undefinedundefined]
const bytes = Buffer.create(2)
bytes[0] = 257; bytes[2] = 9; bytes[1]--
console.log(bytes[0] + " " + bytes[1] + " " + bytes[2])  // prints: 1 255 0
console.log(Object.keys({ b: 1, 2: 1, 1: 1 }).join())    // prints: b,2,1
