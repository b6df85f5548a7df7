// Globals typed int8 to uint32 wrap when stored to. Elsewhere those types mean `number`.
let a: int8 = 200, b: uint8 = -1, c: int16 = 40000, d: uint16 = 65536 + 7, e: int32 = 2 ** 31, f: uint32 = -1
console.log([a, b, c, d, e, f].join())  // prints: -56,255,-25536,7,-2147483648,4294967295
// in node: 200,-1,40000,65543,2147483648,-1
b++; a -= 100; d = 2.9
console.log([a, b, d].join())  // prints: 100,0,2
// in node: 100,0,2.9
namespace inner { export let level: uint8 }
inner.level += 257
console.log(inner.level)  // prints: 1
// in node: NaN
class Pixel { red: uint8 = 300 }
function local(n: int8) { let m: uint8 = n * 2; return m }
console.log(new Pixel().red + " " + local(200.5))  // prints: 300 401
