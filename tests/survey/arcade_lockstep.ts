// Arcade's part of lockstep (lockstep.ts): the player's keys, and a checksum of the display and the sound. Each function
// outside the namespace `lockstep` takes the place of a native.
namespace lockstep {
    //% shim=control::runInParallel
    export declare function startFiber(body: () => void): void
    //% async shim=control::waitForEvent
    declare function waitNatively(source: number, ticket: number): void
    //% shim=control::raiseEvent
    declare function raiseNatively(source: number, ticket: number): void
    //% shim=pxt::seedRandom
    declare function seedRandom(seed: number): void

    const TURNS = 31000          // a source of events that nothing else uses
    const KEY_UP = 2050, KEY_DOWN = 2051
    const FRAME_MILLISECONDS = 60
    const STRIPES = 4            // a frame's checksum covers one column in so many, by turns

    let frames = 0, sounds = 0, palette = 0

    export function waitForTurn(ticket: number) { waitNatively(TURNS, ticket) }
    export function giveTurn(ticket: number) { raiseNatively(TURNS, ticket) }

    function extended(checksum: number, bytes: Buffer) {
        return (Math.imul(checksum, 31) + bytes.hash(24)) & 0xffffff
    }

    export function recordSound(instructions: Buffer) { sounds = extended(sounds, instructions) }
    export function recordPalette(colours: Buffer) { palette = extended(0, colours) }

    export function showFrame(width: number, height: number, readColumn: (x: number, column: Buffer) => void) {
        const column = control.createBuffer(height)
        let pixels = 0
        for (let x = 0; x < width; x++) {
            if (x % STRIPES != frames % STRIPES && frames != lockstepPlan.SHOWN_FRAME) continue
            readColumn(x, column)
            if (x % STRIPES == frames % STRIPES) pixels = extended(pixels, column)
            if (frames == lockstepPlan.SHOWN_FRAME) say("column " + column.toHex())
        }
        say(`frame ${frames} at ${now} ms, pixels ${pixels}, palette ${palette}, sounds ${sounds}`)
        if (frames++ == lockstepPlan.SHOWN_FRAME) finish()
        now += FRAME_MILLISECONDS
    }

    // Each press or release is 4 bytes: its time, in 16 bits; the key; and whether it goes down.
    function pressKeys() {
        const presses = lockstepPlan.PRESSES
        for (let offset = 0; offset < presses.length; offset += 4) {
            pause(presses.getNumber(NumberFormat.UInt16LE, offset) - now)
            const event = presses[offset + 3] ? KEY_DOWN : KEY_UP
            raise(event, presses[offset + 2])
            raise(event, 0)  // any key
        }
        pause(lockstepPlan.MILLISECONDS)
    }

    seedRandom(1)
    fork(pressKeys)
    watchMain()
}

namespace loops {
    export function pause(milliseconds: number) { lockstep.pause(milliseconds) }
    export function forever(body: () => void) {
        lockstep.fork(() => {
            while (true) {
                body()
                pause(20)
            }
        })
    }
}

namespace control {
    export function millis() { return lockstep.millis() }
    export function micros() { return lockstep.millis() * 1000 }
    export function waitMicros(microseconds: number) { lockstep.spend(Math.idiv(microseconds, 1000)) }
    export function runInParallel(body: () => void) { lockstep.fork(body) }
    export function waitForEvent(source: number, value: number) { lockstep.wait(source | 0, value | 0) }
    export function raiseEvent(source: number, value: number) { lockstep.raise(source | 0, value | 0) }
    export function internalOnEvent(source: number, value: number, handler: () => void, flags?: number) {
        lockstep.listen(source | 0, value | 0, handler, flags | 0)
    }
    export function reset() { lockstep.finish() }
    export function deviceSerialNumber() { return 1 }
    export function deviceDalVersion() { return "lockstep" }
}

namespace music {
    export function queuePlayInstructions(delay: number, instructions: Buffer) { lockstep.recordSound(instructions) }
}

namespace image {
    export function setPalette(palette: Buffer) { lockstep.recordPalette(palette) }
}

namespace _screen_internal {
    export function updateScreen(picture: Image) {
        lockstep.showFrame(picture.width, picture.height, (x, column) => picture.getRows(x, column))
    }
}
