// Makes an Arcade game's run a function of its source alone, so that two compilers must draw the same frames.
//
// The survey adds this file to the package `base`, in place of the natives for time, fibers, events, the display and
// sound. Time is a counter. Fibers run one at a time, in the order of one queue: each waits for a native event of its
// own, which the fiber before it raises. `lockstepPlan` comes from the survey.
namespace lockstep {
    //% shim=control::runInParallel
    declare function startFiber(body: () => void): void
    //% async shim=control::waitForEvent
    declare function waitForTurn(source: number, ticket: number): void
    //% shim=control::raiseEvent
    declare function giveTurn(source: number, ticket: number): void
    //% shim=pxt::seedRandom
    declare function seedRandom(seed: number): void

    const TURNS = 31000          // a source of events that nothing else uses
    const KEY_UP = 2050, KEY_DOWN = 2051
    const DROP_IF_BUSY = 0x20
    const FRAME_MILLISECONDS = 60
    const STRIPES = 4            // a frame's checksum covers one column in so many, by turns

    class Turn {
        constructor(public time: number, public ticket: number, public body: () => void) {}
    }

    class Listener {
        pending: number
        constructor(public source: number, public value: number, public handler: () => void, public flags: number) {
            this.pending = 0
        }
    }

    class Waiter {
        constructor(public source: number, public value: number, public ticket: number) {}
    }

    const turns: Turn[] = []
    const listeners: Listener[] = []
    let waiters: Waiter[] = []
    let mainHasTurn = false
    let now = 0, tickets = 0, clockReads = 0, frames = 0, checksum = 0

    function say(text: string) {
        control.__log(1, "lockstep " + text + "\n")
    }

    export function finish() {
        say("ends")
        control.panic(1)
    }

    function newTicket() {
        return tickets = tickets % 30000 + 1
    }

    function schedule(time: number, ticket: number, body: () => void) {
        let place = turns.length
        while (place > 0 && turns[place - 1].time > time) place--
        turns.insertAt(place, new Turn(time, ticket, body))
    }

    // The main fiber cannot say that it has ended. It has, if it still has the turn when another fiber gets to run.
    function watchMain() {
        mainHasTurn = true
        startFiber(() => {
            if (mainHasTurn) yieldUntil(0)
        })
    }

    // Lets the next fiber run, and returns when the turn with this ticket comes. A fiber that has ended has ticket 0.
    function yieldUntil(ticket: number) {
        const turn = turns.shift()
        now = Math.max(now, turn.time)
        if (now > lockstepPlan.MILLISECONDS) finish()
        if (turn.body) {
            startFiber(() => {
                turn.body()
                yieldUntil(0)
            })
        } else if (turn.ticket == ticket) {
            return
        } else {
            giveTurn(TURNS, turn.ticket)
        }
        const isMain = mainHasTurn
        mainHasTurn = false
        if (!ticket) return
        waitForTurn(TURNS, ticket)
        if (isMain) watchMain()
    }

    export function pause(milliseconds: number) {
        const ticket = newTicket()
        schedule(now + Math.max(1, milliseconds | 0), ticket, null)
        yieldUntil(ticket)
    }

    export function fork(body: () => void) {
        if (body) schedule(now, 0, body)
    }

    // Time also passes for a loop that does nothing but watch it.
    export function millis() {
        if (++clockReads % 500 == 0) now++
        return now
    }

    export function spend(milliseconds: number) {
        now += milliseconds
    }

    export function listen(source: number, value: number, handler: () => void, flags: number) {
        const known = listeners.find(listener => listener.source == source && listener.value == value)
        if (known) known.handler = handler
        else listeners.push(new Listener(source, value, handler, flags))
    }

    export function wait(source: number, value: number) {
        const ticket = newTicket()
        waiters.push(new Waiter(source, value, ticket))
        yieldUntil(ticket)
    }

    function notify(listener: Listener) {
        if (listener.pending > (listener.flags & DROP_IF_BUSY ? 0 : 10)) return
        if (listener.pending++) return
        fork(() => {
            for (; listener.pending; listener.pending--) listener.handler()
        })
    }

    export function raise(source: number, value: number) {
        const stillWaiting: Waiter[] = []
        for (const waiter of waiters) {
            if (waiter.source == source && (!waiter.value || waiter.value == value)) schedule(now, waiter.ticket, null)
            else stillWaiting.push(waiter)
        }
        waiters = stillWaiting
        for (const listener of listeners) {
            if (listener.source == source && (!listener.value || listener.value == value)) notify(listener)
        }
    }

    export function record(bytes: Buffer) {
        checksum = (Math.imul(checksum, 31) + bytes.hash(24)) & 0xffffff
    }

    export function showFrame(width: number, height: number, readColumn: (x: number, column: Buffer) => void) {
        const column = control.createBuffer(height)
        for (let x = 0; x < width; x++) {
            if (x % STRIPES != frames % STRIPES && frames != lockstepPlan.SHOWN_FRAME) continue
            readColumn(x, column)
            if (x % STRIPES == frames % STRIPES) record(column)
            if (frames == lockstepPlan.SHOWN_FRAME) say("column " + column.toHex())
        }
        say("frame " + frames++ + " at " + now + " ms: " + checksum)
        checksum = 0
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
    export function queuePlayInstructions(delay: number, instructions: Buffer) { lockstep.record(instructions) }
}

namespace image {
    export function setPalette(palette: Buffer) { lockstep.record(palette) }
}

namespace _screen_internal {
    export function updateScreen(picture: Image) {
        lockstep.showFrame(picture.width, picture.height, (x, column) => picture.getRows(x, column))
    }
}
