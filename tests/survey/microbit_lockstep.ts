// The micro:bit's part of lockstep (lockstep.ts): a player, sensors that depend only on the counted time, and a line on
// the console for what the program does to the LEDs, the pins and the speaker. Each function outside the namespace
// `lockstep` takes the place of the native of its name. I2C stays as it is.
namespace lockstep {
    //% shim=control::inBackground
    export declare function startFiber(body: () => void): void
    //% async shim=control::waitForEvent
    declare function waitNatively(source: number, ticket: number): void
    //% shim=control::raiseEvent
    declare function raiseNatively(source: number, ticket: number, mode: number): void
    //% shim=control::__log
    export declare function logNatively(priority: number, text: string): void
    //% shim=control::waitMicros
    export declare function spinNatively(microseconds: number): void
    //% shim=serial::setTxBufferSize
    declare function setConsoleBuffer(size: number): void
    //% shim=pxt::seedRandom
    declare function seedRandom(seed: number): void

    // Waiting for any other source costs MakeCode's runtime a listener each time. The values below these are its own.
    const TURNS = DAL.MICROBIT_ID_NOTIFY, FIRST_TICKET = 4096
    const NOTES_IN_FULL = 1500, NOTES_PER_SUMMARY = 250, MOST_NOTES = 20000
    const FIRST_SOFTWARE_SOURCE = 1000
    const READ_MICROSECONDS = 200 // so that a loop that only watches a sensor comes to an end

    const inputs: number[][] = []
    let playerState = lockstepPlan.SEED, programState = 1
    let notes = 0, checksum = 0, microseconds = 0
    export let held = 0, lastValue = 0

    export function waitForTurn(ticket: number) { waitNatively(TURNS, FIRST_TICKET + ticket) }
    export function giveTurn(ticket: number) { raiseNatively(TURNS, FIRST_TICKET + ticket, EventCreationMode.CreateAndFire) }

    function shuffled(word: number) {
        word ^= word << 13
        word ^= word >>> 17
        return word ^ (word << 5)
    }

    export function below(limit: number) {
        playerState = shuffled(playerState)
        return (playerState >>> 8) % limit
    }

    // The generator of runtime/number/random.c, whose Math.random is not replaced in thumbc's image.
    export function randomWord() {
        programState = shuffled(programState)
        return Math.imul(programState, 0x9e3779b1 | 0)
    }

    // The two runtimes print a fraction with different numbers of digits, which would spoil the checksum.
    function show(value: any) {
        return typeof value == "number" && value != Math.floor(value) ? Math.round(value * 1024) + "/1024" : "" + value
    }

    export function note(name: string, values: any[]) {
        const text = name + " " + values.map(show).join(" ")
        for (let i = 0; i < text.length; i++) checksum = (checksum * 31 + text.charCodeAt(i)) & 0xffffff
        if (++notes <= NOTES_IN_FULL) say(text)
        else if (notes % NOTES_PER_SUMMARY == 0) say(notes + " notes: " + checksum)
        if (notes == MOST_NOTES) finish()
    }

    export function spendMicroseconds(amount: number) {
        microseconds += Math.max(0, amount | 0)
        spend(Math.idiv(microseconds, 1000))
        microseconds %= 1000
        if (now > lockstepPlan.MILLISECONDS) finish()
        return now * 1000 + microseconds
    }

    // A reading from 0 up to the limit, which holds for 400 ms.
    export function sense(channel: number, limit: number) {
        spendMicroseconds(READ_MICROSECONDS)
        const moment = Math.idiv(now, 400) * 1009 + (channel | 0) + lockstepPlan.SEED
        return (Math.imul(shuffled(Math.imul(moment, 0x2545f491)), 0x2545f491) >>> 8) % limit
    }

    export function on(source: number, value: number, handler: () => void, flags = 0) {
        source |= 0
        value |= 0
        const isKnown = inputs.some(input => input[0] == source && input[1] == value)
        if (source < FIRST_SOFTWARE_SOURCE && !isKnown) inputs.push([source, value])
        if (handler) listen(source, value, handler, flags | 0)
    }

    export function announce(source: number, value: number) {
        lastValue = value
        raise(source, value)
    }

    // By turns it clicks a button, and raises one of the board's events that the program listens for.
    function play() {
        while (true) {
            pause(100 + below(400))
            held = [Button.A, Button.A, Button.B, Button.B, Button.AB][below(5)]
            announce(held, DAL.MICROBIT_BUTTON_EVT_DOWN)
            pause(60 + below(200))
            announce(held, DAL.MICROBIT_BUTTON_EVT_UP)
            announce(held, DAL.MICROBIT_BUTTON_EVT_CLICK)
            held = 0
            pause(50 + below(200))
            if (!inputs.length) continue
            const input = inputs[below(inputs.length)]
            announce(input[0], input[1] || 1 + below(4))
        }
    }

    function watchLeds() {
        let shown = ""
        while (true) {
            let picture = ""
            for (let i = 0; i < 25; i++) picture += "0123456789abcdef".charAt(led.pointBrightness(i % 5, Math.idiv(i, 5)) >> 4)
            if (picture != shown) note("leds", [picture, led.brightness()])
            shown = picture
            pause(40)
        }
    }

    export function line() {
        return ["OK", "1", "42", "3,14", "hello", "a=5"][below(6)]
    }

    setConsoleBuffer(254) // pxt's runtime switches fibers when it is full
    seedRandom(programState)
    fork(play)
    fork(watchLeds)
}

namespace Math {
    export function random() {
        return (lockstep.randomWord() >>> 12) / 0x100000 + (lockstep.randomWord() >>> 0) / 0x100000 / 0x100000000
    }

    export function randomRange(one: number, other: number) {
        const least = Math.min(one, other), span = Math.max(one, other) - least
        const isWhole = least == Math.floor(least) && span == Math.floor(span)
        if (!isWhole) return least + random() * span
        if (Math.abs(least) >= 1 << 30 || span >= 1 << 30) return least + Math.floor(random() * (span + 1))
        let spareBits = 31
        while (span >> (31 - spareBits) > 1) spareBits--
        while (true) {
            const drawn = lockstep.randomWord() >>> spareBits
            if (drawn <= span) return least + drawn
        }
    }
}

function randint(one: number, other: number) { return Math.randomRange(one, other) }

namespace control {
    export function millis() { return lockstep.millis() }
    export function micros() { return lockstep.spendMicroseconds(20) }
    export function waitMicros(microseconds: number) { lockstep.spendMicroseconds(microseconds) }
    export function inBackground(body: () => void) { lockstep.fork(body) }
    export function waitForEvent(source: number, value: number) {
        lockstep.on(source, value, null)
        lockstep.wait(source | 0, value | 0)
    }
    export function raiseEvent(source: number, value: number, mode?: EventCreationMode) { lockstep.announce(source | 0, value | 0) }
    export function onEvent(source: number, value: number, handler: () => void, flags?: number) { lockstep.on(source, value, handler, flags) }
    export function eventValue() { return lockstep.lastValue }
    export function eventTimestamp() { return lockstep.millis() * 1000 }
    export function reset() { lockstep.note("reset", []) }
    export function deviceSerialNumber() { return 1234567 }
    export function __log(priority: number, text: string) {
        // A character is one byte in pxt's runtime, and thumbc's console writes UTF-8.
        let start = 0
        for (let end = 0; end <= text.length; end++) {
            const isPlain = text.charCodeAt(end) < 128
            if (isPlain && end - start < 80) continue
            lockstep.logNatively(priority, text.slice(start, end))
            start = isPlain ? end : end + 1
            if (!isPlain && end < text.length) lockstep.logNatively(priority, `<${text.charCodeAt(end) & 255}>`)
        }
        if (text == "lockstep ends\n") lockstep.spinNatively(30000) // until the serial port has sent it
    }
    export function dmesg(text: string) {}
    export function dmesgValue(value: any) {}
    export function deviceName() { return "tuvip" }
}

namespace basic {
    export function pause(milliseconds: number) { lockstep.pause(milliseconds) }
    export function forever(body: () => void) {
        lockstep.fork(() => {
            while (true) {
                body()
                pause(20)
            }
        })
    }
    export function showString(text: string, interval = 150) {
        lockstep.note("text", [text, interval])
        pause(400)
    }
    export function showLeds(leds: string, interval = 400) {
        let place = 0
        for (const mark of leds) {
            if (!"#*1._0".includes(mark)) continue
            led.plotBrightness(place % 5, Math.idiv(place, 5), "#*1".includes(mark) ? 255 : 0)
            place++
        }
        pause(interval)
    }
    export function showAnimation(leds: string, interval = 400) { showLeds(leds, interval) }
}

namespace helpers {
    export function showImage(picture: Image, offset: number, interval = 400) {
        picture.plotImage(offset)
        basic.pause(interval)
    }
    export function showFrame(picture: Image, frame: number, interval = 400) { showImage(picture, 5 * frame, interval) }
    export function scrollImage(picture: Image, step: number, interval: number) { showImage(picture, step, interval) }
}

namespace input {
    export function onButtonPressed(button: Button, body: () => void) { lockstep.on(button, DAL.MICROBIT_BUTTON_EVT_CLICK, body) }
    export function onPinPressed(pin: TouchPin, body: () => void) { lockstep.on(pin, DAL.MICROBIT_BUTTON_EVT_CLICK, body) }
    export function onPinReleased(pin: TouchPin, body: () => void) { lockstep.on(pin, DAL.MICROBIT_BUTTON_EVT_UP, body) }
    export function onGesture(gesture: Gesture, body: () => void) { lockstep.on(DAL.MICROBIT_ID_GESTURE, gesture, body) }
    export function onLogoEvent(action: TouchButtonEvent, body: () => void) { lockstep.on(DAL.MICROBIT_ID_LOGO, action, body) }
    export function buttonIsPressed(button: Button) { return lockstep.sense(0, 1) == 0 && (lockstep.held & button) == button }
    export function pinIsPressed(pin: TouchPin) { return lockstep.sense(pin, 4) == 0 }
    export function logoIsPressed() { return lockstep.sense(1, 4) == 0 }
    export function isGesture(gesture: Gesture) { return lockstep.sense(2, 12) == gesture }
    export function acceleration(axis: Dimension) { return lockstep.sense(10 + axis, 2048) - (axis == Dimension.Strength ? 0 : 1024) }
    export function magneticForce(axis: Dimension) { return lockstep.sense(20 + axis, 400) / 4 - 50 }
    export function rotation(kind: Rotation) { return lockstep.sense(30 + kind, 180) - 90 }
    export function compassHeading() { return lockstep.sense(3, 360) }
    export function lightLevel() { return lockstep.sense(4, 256) }
    export function temperature() { return lockstep.sense(5, 40) }
    export function soundLevel() { return lockstep.sense(8, 256) }
    export function onSound(sound: number, body: () => void) { lockstep.on(DAL.DEVICE_ID_MICROPHONE, sound, body) }
    export function setSoundThreshold(sound: number, level = 128) { lockstep.note("threshold", [sound, level]) }
    export function calibrateCompass() { basic.pause(100) }
}

namespace pins {
    export function digitalReadPin(pin: number) { return lockstep.sense(0, 1) + Math.min(1, lockstep.below(3)) }
    export function analogReadPin(pin: number) { return lockstep.sense(pin, 1024) }
    export function pulseIn(pin: number, level: PulseValue, longest?: number) { return lockstep.sense(pin, 6000) }
    export function pulseDuration() { return lockstep.below(2500) }
    export function onPulsed(pin: DigitalPin, level: PulseValue, body: () => void) { lockstep.on(pin, level, body) }
    export function setEvents(pin: number, kind: PinEventType) { lockstep.note("events", [pin, kind]) }
    export function pushButton(pin: number) { lockstep.note("button", [pin]) }
    export function setPull(pin: number, pull: PinPullMode) { lockstep.note("pull", [pin, pull]) }
    export function digitalWritePin(pin: number, level: number) { lockstep.note("digital", [pin, level]) }
    export function analogWritePin(pin: number, level: number) { lockstep.note("analog", [pin, level]) }
    export function analogSetPeriod(pin: number, period: number) { lockstep.note("period", [pin, period]) }
    export function servoWritePin(pin: number, angle: number) { lockstep.note("servo", [pin, angle]) }
    export function servoSetPulse(pin: number, length: number) { lockstep.note("pulse", [pin, length]) }
    export function analogPitch(frequency: number, milliseconds: number) {
        lockstep.note("pitch", [frequency, milliseconds])
        if (milliseconds > 0) basic.pause(milliseconds + 5)
    }
    export function spiPins(output: number, input: number, clock: number) { lockstep.note("spi pins", [output, input, clock]) }
    export function spiFormat(bits: number, mode: number) { lockstep.note("spi format", [bits, mode]) }
    export function spiFrequency(frequency: number) { lockstep.note("spi frequency", [frequency]) }
    export function spiTransfer(command: Buffer, response: Buffer) { lockstep.note("spi", [command && command.toHex()]) }
    export function spiWrite(byte: number) {
        lockstep.note("spi", [byte])
        return lockstep.below(256)
    }
}

namespace light {
    export function sendWS2812Buffer(colors: Buffer, pin: number) { sendWS2812BufferWithBrightness(colors, pin, 256) }
    export function sendWS2812BufferWithBrightness(colors: Buffer, pin: number, brightness: number) {
        lockstep.note("strip", [pin, brightness, colors.length, colors.hash(24)])
    }
}

namespace music {
    export function isSoundPlaying() { return lockstep.sense(6, 2) == 0 }
    export function __playSoundExpression(expression: string, waits: boolean) {
        lockstep.note("sound", [expression])
        if (waits) basic.pause(200)
    }
}

namespace serial {
    export function redirect(output: SerialPin, input: SerialPin, rate: BaudRate) { lockstep.note("redirect", [output, input, rate]) }
    export function redirectToUSB() { lockstep.note("redirect", []) }
    export function setBaudRate(rate: BaudRate) { lockstep.note("baud", [rate]) }
    export function setTxBufferSize(size: number) { lockstep.note("serial buffer", [size]) }
    export function writeString(text: string) { lockstep.note("serial", [text]) }
    export function writeBuffer(bytes: Buffer) { lockstep.note("serial", [bytes && bytes.toHex()]) }
    export function onDataReceived(delimiters: string, body: () => void) { lockstep.on(DAL.MICROBIT_ID_SERIAL, 1, body) }
    export function readString() { return lockstep.sense(7, 2) ? "" : lockstep.line() + "\r\n" }
    export function readUntil(delimiter: string) {
        basic.pause(50)
        return lockstep.line()
    }
    export function readBuffer(length: number) {
        basic.pause(5)
        const bytes = control.createBuffer(length > 0 ? length : lockstep.below(4))
        for (let i = 0; i < bytes.length; i++) bytes[i] = lockstep.below(256)
        return bytes
    }
}

namespace radio {
    export function onDataReceived(body: () => void) { lockstep.on(DAL.MICROBIT_ID_RADIO, 1, body) }
    export function sendRawPacket(packet: Buffer) { lockstep.note("radio", [packet && packet.toHex()]) }
    // A number, a named value, a string or a buffer. Half of the time there is none, which ends a handler's loop.
    export function readRawPacket(): Buffer {
        if (lockstep.below(2)) return undefined
        const kind = lockstep.below(4), text = control.createBufferFromUTF8(lockstep.line())
        const packet = control.createBuffer(36), textOffset = kind == 1 ? 13 : 9
        packet[0] = kind
        packet[9] = lockstep.below(5)
        if (kind == 0) return packet
        packet[textOffset] = text.length
        packet.write(textOffset + 1, text)
        return packet
    }
}
