// Trains of pulses. Each event keeps its pulse's length, although all of them end before a handler can run.
// options: --makecode ../../build/node_modules/pxt-microbit --for 1000
pins.onPulsed(DigitalPin.P8, PulseValue.High, () => console.log("high " + Math.round(pins.pulseDuration() / 100)))
// input: 100 pulses P8 high 500 300 1500 300 900
control.waitMicros(200000)
basic.pause(10)
// prints: high 5
// prints: high 15
// prints: high 9

function ask(micros: number) {
    pins.digitalWritePin(DigitalPin.P1, 0)
    control.waitMicros(micros)
    return Math.round(pins.pulseIn(DigitalPin.P1, PulseValue.Low, 10000) / 100)
}
// input: 0 reply P1 2000 500 700
console.log(ask(1000) + " " + ask(3000) + " " + ask(3000))  // prints: 0 7 7

let bits = ""
pins.onPulsed(DigitalPin.P16, PulseValue.High, () => bits += pins.pulseDuration() > 3000 ? "" : pins.pulseDuration() > 1000 ? "1" : "0")
// input: 0 pin P16 high
// input: 500 infrared P16 3 69
basic.pause(500)
console.log(bits)  // prints: 11000000001111111010001001011101
