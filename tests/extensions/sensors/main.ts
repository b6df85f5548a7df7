// An infrared remote and a DHT11, played as pin timings.
// options: --makecode ../../../build/node_modules/pxt-microbit
// input: 100 infrared P8 0 90
// input: 0 dht11 P1 45 23.4
//% shim=sensors::infrared
declare function infrared(pin: DigitalPin): number
//% shim=sensors::dht11
declare function dht11(pin: DigitalPin): Buffer

console.log(infrared(DigitalPin.P8))  // prints: 90
console.log(dht11(DigitalPin.P1).toArray(NumberFormat.UInt8LE).join())  // prints: 45,0,23,4,72

//% shim=sensors::say
declare function say(text: string): void
say("waiting\n")  // prints: waiting

//% shim=sensors::onLine
declare function onLine(handler: () => void): void
// input: 1000 serial "ready\n"
onLine(() => console.log(serial.readLine()))  // prints: ready
