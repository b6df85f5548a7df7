// What MakeCode adds to arrays, strings and Math.
const list = [1, 2, 3]
list.insertAt(1, 9)
list.set(0, list.get(3))
console.log(list.removeAt(2) + " " + list.removeElement(3) + " " + list.removeElement(7) + " " + list)  // prints: 2 true false 9,3
console.log(["a".compare("b"), "b".compare("a"), "a".compare("a"), "".isEmpty(), convertToText(1.5)].join())  // prints: -1,1,0,true,1.5
console.log([Math.idiv(-7, 2), Math.idiv(1, 0), Math.clamp(1, 5, 9), Math.constrain(-3, 1, 5), Math.map(5, 0, 10, 100, 0)].join())  // prints: -3,0,5,1,50
console.log([Math.roundWithPrecision(3.14159, 2), Math.roundWithPrecision(0.00042, 2), Math.roundWithPrecision(2.5, 0)].join())  // prints: 3.14,0.0004,3
console.log(parseInt("12", 0))  // prints: NaN
console.log(parseInt("12", NaN), parseInt("0x12", null))  // prints: 12 18

let worst = 0
for (let theta = 0; theta < 256; theta += 4) {
    const angle = theta * Math.PI / 128
    worst = Math.max(worst, Math.abs(Math.isin(theta) - 128 - 127 * Math.sin(angle)), Math.abs(Math.icos(theta) - 128 - 127 * Math.cos(angle)))
}
console.log(worst < 1)  // prints: true
