// A v1 can count a period of up to two seconds. Its timer reaches the pin during sleep too (nRF51 anomaly 73).
// options: --makecode ../../build/node_modules/pxt-microbit --board microbit-v1 --for 9000
pins.analogWritePin(AnalogPin.P1, 0)
pins.analogSetPeriod(AnalogPin.P1, 2000000)
pins.analogSetPeriod(AnalogPin.P1, 3000000)
pins.analogWritePin(AnalogPin.P1, 512)
basic.pause(8000)  // traces: P1 pwm 1000992 of 2000000 us
