// What control tells about the heap and the chip.
// options: --board microbit-v1 --heap 4096
const before = control.gcStats()
const kept = Buffer.create(1000)
const after = control.gcStats()
console.log(after.numGC > before.numGC)  // prints: true
console.log(before.totalBytes <= 4096 && before.lastFreeBytes - after.lastFreeBytes > kept[0] + 999)  // prints: true
console.log(control.ramSize() + " " + control.deviceLongSerialNumber().length)  // prints: 16384 8
console.log(control.deviceSerialNumber() === control.deviceSerialNumber())  // prints: true
