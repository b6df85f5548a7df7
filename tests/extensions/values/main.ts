// Values cross to a package's C++ and back, and stay right when the collector moves them.
// options: --makecode ../../../build/node_modules/pxt-microbit --for 1000
console.log(kit.sum(1.9, 258, true, 10, 20, -4))  // prints: 30
console.log([kit.half(5), kit.third(4.5), kit.largest()].join())  // prints: 2.5,1.5,4294967295
console.log([kit.constructed(), kit.ticket(), kit.teethSquared()].join())  // prints: 513,2,144
console.log(kit.shout("n" + 4))  // prints: n4!
console.log(control.deviceSerialNumber())  // prints: 77

kit.keep(3)
const numbers = [1, 2, 3]
kit.change(numbers, item => item > 2 ? "large" + item : item + 0.5)
control.gc()
console.log(numbers.join() + " " + kit.recall().toHex())  // prints: 1.5,2.5,large3 030303

kit.onRing(() => console.log("rings"))
kit.ringLater()
console.log("waits")  // prints: waits
// prints: rings
