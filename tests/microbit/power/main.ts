// Asleep, the board is dark and deaf, and no fiber runs. It wakes for a timer, or for a button or pin that was named.
// options: --makecode ../../../build/node_modules/pxt-microbit --board microbit-v2 --for 9000
const say = (word: string) => console.log(word + " at " + Math.round(control.millis() / 100))
led.plot(0, 0)  // traces: leds 90000:00000:00000:00000:00000
radio.onReceivedNumber(number => say("radio " + number))
input.onButtonPressed(Button.A, () => say("A"))
input.acceleration(Dimension.X)
control.inBackground(() => {
    basic.pause(1000)
    say("late")
})

power.sleepFor(2000)
// traces: power LED off
// traces: leds 00000:00000:00000:00000:00000
// input: 1000 radio number 1
// input: 1200 click A
// input: 1500 tilt 512 0 -888
// traces: power LED on
// traces: leds 90000:00000:00000:00000:00000
// prints: late at 20
basic.pause(50)
console.log(input.acceleration(Dimension.X))  // prints: 512
// input: 2200 radio number 2  // prints: radio 2 at 22

power.wakeOn(Button.A)
power.wakeOn(DigitalPin.P1)
power.request(1)
// input: 3000 click B
// input: 3500 click A
say("woken")  // prints: woken at 35
// prints: A at 36
power.request(1)
// input: 4500 click P1
say("woken")  // prints: woken at 45

power.allow(0)
power.request(0)
basic.pause(1000)
say("kept awake")  // prints: kept awake at 55
power.allow(1)
power.wakeEvery(1500, () => {
    say("timer")
    power.request(0)
})
// prints: timer at 55
// prints: timer at 70
// prints: timer at 85
