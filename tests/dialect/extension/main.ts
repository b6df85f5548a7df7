// Code means the same in an extension as in the program.
// options: --makecode ../../../build/node_modules/pxt-microbit --for 500
console.log(remote.go())  // prints: jumped
console.log(Math.clamp(0, 9, 5) + " " + randint(0, 1))  // prints: -1 99
console.log("" + (remote.fresh() === remote.fresh()))  // prints: false
