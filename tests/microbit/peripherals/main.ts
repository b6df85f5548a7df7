// One program for every peripheral, so that pxt has to compile it only once for each board.
// The first line that comes over the serial port names the part to try.
function log(values: any[]) {
    console.log(values.join(" "))
}

// Calls `report` once for each press of A.
function onClick(report: () => void) {
    input.onButtonPressed(Button.A, report)
}

const axes = [Dimension.X, Dimension.Y, Dimension.Z]

const parts: { [name: string]: () => void } = {
    leds: () => {
        basic.showLeds(`
            # # # # .
            # . . . .
            # # # . .
            . # . . #
            # . . # #`, 0)
        onClick(() => basic.showIcon(IconNames.Duck))
        input.onButtonPressed(Button.B, () => basic.showString("Hi", 100))
    },
    radio: () => {
        radio.setGroup(17)
        radio.onReceivedValue((name, value) => radio.sendString(name + value * 2))
        radio.onReceivedString(text => log(["heard", text]))
        input.onButtonPressed(Button.AB, () => radio.sendValue("twice", 1.25))
    },
    touch: () => {
        input.onPinPressed(TouchPin.P0, () => log(["P0"]))
        input.onPinReleased(TouchPin.P2, () => log(["P2 released"]))
    },
    logo: () => {
        input.onLogoEvent(TouchButtonEvent.Touched, () => log(["touched"]))
        input.onLogoEvent(TouchButtonEvent.Pressed, () => log(["pressed"]))
    },
    motion: () => {
        input.acceleration(Dimension.X)
        input.magneticForce(Dimension.X)
        onClick(() => {
            log([axes.map(axis => input.acceleration(axis)).join(" "), input.rotation(Rotation.Pitch), input.rotation(Rotation.Roll)])
            log([axes.map(axis => Math.round(input.magneticForce(axis))).join(" ")])
        })
    },
    compass: () => {
        input.calibrateCompass()
        onClick(() => log([input.compassHeading()]))
    },
    gestures: () => {
        for (let gesture = 1; gesture <= 7; gesture++) control.onEvent(EventBusSource.MICROBIT_ID_GESTURE, gesture, () => log([control.eventValue()]))
        input.onGesture(Gesture.Shake, () => log(["shake"]))
    },
    surroundings: () => {
        input.lightLevel()
        onClick(() => log([input.lightLevel(), input.temperature()]))
    },
    microphone: () => {
        input.onSound(DetectedSound.Loud, () => log(["loud"]))
        input.onSound(DetectedSound.Quiet, () => log(["quiet"]))
        onClick(() => log([input.soundLevel(), pins.analogReadPin(AnalogPin.P1)]))
    },
    digital: () => {
        pins.setPull(DigitalPin.P12, PinPullMode.PullUp)
        log([pins.digitalReadPin(DigitalPin.P8), pins.digitalReadPin(DigitalPin.P12), pins.digitalReadPin(DigitalPin.P16)])
        pins.digitalWritePin(DigitalPin.P1, 1)
        basic.pause(100)
        pins.digitalWritePin(DigitalPin.P1, 0)
    },
    analog: () => log([[AnalogPin.P0, AnalogPin.P1, AnalogPin.P2].map(pin => pins.analogReadPin(pin)).join(" ")]),
    waves: () => {
        pins.analogSetPeriod(AnalogPin.P1, 5000)  // too early to count
        pins.analogWritePin(AnalogPin.P1, 256)
        basic.pause(200)
        pins.analogSetPeriod(AnalogPin.P1, 1000)
        basic.pause(200)
        pins.servoWritePin(AnalogPin.P1, 45)
        basic.pause(200)
        pins.analogWritePin(AnalogPin.P1, 512)
        pins.analogSetPeriod(AnalogPin.P1, 400000)  // more than a v2 can count
    },
    pulses: () => {
        pins.onPulsed(DigitalPin.P8, PulseValue.High, () => log(["event", pins.pulseDuration()]))
        pins.setEvents(DigitalPin.P12, PinEventType.Edge)
        control.onEvent(EventBusSource.MICROBIT_ID_IO_P12, EventBusValue.MICROBIT_PIN_EVT_FALL, () => log(["fell"]))
        onClick(() => log(["measured", pins.pulseIn(DigitalPin.P16, PulseValue.High, 150000)]))
    },
    i2c: () => {
        pins.i2cWriteNumber(60, 0xbeef, NumberFormat.UInt16BE)
        pins.i2cWriteNumber(60, 7, NumberFormat.UInt8LE, true)
        log([pins.i2cReadBuffer(60, 3).toHex(), pins.i2cWriteBuffer(61, hex`01`), pins.i2cWriteBuffer(60, Buffer.fromHex("02"))])
    },
    spi: () => {
        log([pins.spiWrite(0x81)])
        pins.spiFrequency(250000)
        pins.spiFormat(8, 3)
        const response = pins.createBuffer(2)
        pins.spiTransfer(Buffer.fromHex("c0de"), response)
        log([response.toHex()])
    },
    strip: () => light.sendWS2812Buffer(Buffer.fromHex("ff0080123456"), DigitalPin.P1),
    serial: () => {
        log([serial.readUntil(","), serial.readBuffer(2).toHex()])
        basic.pause(50)
        serial.redirect(SerialPin.P8, SerialPin.P12, BaudRate.BaudRate9600)
        serial.writeString("ok")
    },
    tones: () => {
        music.playTone(440, 300)
        music.playTone(880, 300)
    },
    expression: () => music.play(music.createSoundExpression(WaveShape.Square, 600, 600, 255, 255, 300,
        SoundExpressionEffect.None, InterpolationCurve.Linear), music.PlaybackMode.UntilDone),
}

serial.setWriteLinePadding(0)
parts[serial.readLine()]()
