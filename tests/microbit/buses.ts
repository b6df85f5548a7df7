// I2C and SPI, with parts that the script connects.
// options: --makecode ../../build/node_modules/pxt-microbit --for 3000
// input: 0 i2c 60 1234ab
// input: 0 spi 5a0102
pins.i2cWriteNumber(60, 0xbeef, NumberFormat.UInt16BE)  // traces: i2c 60 write beef
pins.i2cWriteNumber(60, 7, NumberFormat.UInt8LE, true)  // traces: i2c 60 write 07
console.log(pins.i2cReadBuffer(60, 3).toHex())  // traces: i2c 60 read 1234ab  // prints: 1234ab
console.log(pins.i2cWriteBuffer(61, hex`01`))  // prints: -1010
console.log(pins.i2cWriteBuffer(60, hex`02`))  // traces: i2c 60 write 02  // prints: 0
input.acceleration(Dimension.Z)
basic.pause(100)
console.log(input.acceleration(Dimension.Z))  // prints: -1024

console.log(pins.spiWrite(0x81))  // traces: spi 81  // prints: 90
const response = pins.createBuffer(2)
pins.spiTransfer(hex`c0de`, response)
console.log(response.toHex())  // prints: 0102
response[0] = 7
const before = response[0]
pins.spiTransfer(null, response)
console.log(response[0] == before)  // prints: false
