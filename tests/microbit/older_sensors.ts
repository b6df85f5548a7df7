// Early v1 boards have an MMA8653 and a MAG3110.
// options: --makecode ../../build/node_modules/pxt-microbit --board microbit-v1 --for 3000
// input: 0 sensors mma8653
// input: 0 tilt 256 -512 -768
input.acceleration(Dimension.X)
basic.pause(100)
console.log([0, 1, 2].map(axis => input.acceleration(axis)).join(" "))  // prints: 256 -512 -768
// input: 500 tilt 0 0 -1024
// input: 500 heading 90
input.magneticForce(Dimension.X)
basic.pause(700)
console.log([0, 1, 2].map(axis => Math.round(input.magneticForce(axis))).join(" "))  // prints: 20 0 44
