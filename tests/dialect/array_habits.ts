// What programs rely on in pxt's own array helpers. The output is that of pxt's image.
// options: --makecode ../../build/node_modules/pxt-microbit --for 500
const names = ["ant", "bee", "cow"]
names.splice(names.indexOf("dog"), 1)
console.log(names.join())  // prints: ant,bee,cow
names.splice(names.indexOf("bee"), 1)
console.log(names.join())  // prints: ant,cow

const scores = [5, 3, 11, 1, 9, 12, 7, 2, 10, 4, 8, 6]
scores.sort((a, b) => a > b ? 1 : 0)
console.log(scores.join())  // prints: 1,2,3,4,5,6,7,8,9,10,11,12

const nothing: any[] = [undefined, null]
console.log(nothing.map(value => Object.keys(value).length).join())  // prints: 0,0
