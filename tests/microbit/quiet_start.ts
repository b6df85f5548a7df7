// The microphone's output climbs when it gets power, which is no sound.
// options: --makecode ../../build/node_modules/pxt-microbit --board microbit-v2 --for 1000
input.onSound(DetectedSound.Loud, () => console.log("loud"))
console.log(input.soundLevel())  // prints: 0
// A clap is short, and a program that keeps the converter busy must not miss it.
// input: 500 sound 250
// input: 512 sound 0  // prints: loud
while (true) {
    pins.analogReadPin(AnalogPin.P1)
    basic.pause(1)
}
