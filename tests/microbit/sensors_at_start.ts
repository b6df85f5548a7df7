// The accelerometer is still starting when the program first asks, and a reset has left it holding the bus.
// options: --makecode ../../build/node_modules/pxt-microbit --for 500
// input: 0 sensors stuck
console.log(input.acceleration(Dimension.Z))  // prints: -1024
