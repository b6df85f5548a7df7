// A DHT11 answers only if its pin was low for a full 18 ms, wherever in a millisecond that began.
// options: --makecode ../../build/node_modules/pxt-microbit
// input: 0 dht11 P1 45 23.4
let answers = 0
for (let i = 0; i < 5; i++) {
    control.waitMicros(230 * i)
    pins.digitalWritePin(DigitalPin.P1, 0)
    basic.pause(18)
    pins.setPull(DigitalPin.P1, PinPullMode.PullUp)
    pins.digitalReadPin(DigitalPin.P1)
    control.waitMicros(40)
    if (!pins.digitalReadPin(DigitalPin.P1)) answers++
    basic.pause(10)
}
console.log(answers)  // prints: 5
