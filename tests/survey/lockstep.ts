// Makes a project's run a function of its source alone, so that two compilers must do the same things.
//
// The survey adds this scheduler to the target's first package, with the target's own part (arcade_lockstep.ts or
// microbit_lockstep.ts), which puts it in place of the natives for time, fibers and events. Time is a counter. Fibers run
// one at a time, in the order of one queue: each waits for a native event of its own, which the fiber before it raises.
// The target's part has `startFiber`, `waitForTurn` and `giveTurn`, and `lockstepPlan` comes from the survey.
namespace lockstep {
    const DROP_IF_BUSY = 0x20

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
    let tickets = 0, clockReads = 0
    export let now = 0

    export function say(text: string) {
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
    export function watchMain() {
        mainHasTurn = true
        startFiber(() => {
            if (mainHasTurn) yieldUntil(0)
        })
    }

    // Lets the next fiber run, and returns when the turn with this ticket comes. A fiber that has ended has ticket 0.
    export function yieldUntil(ticket: number) {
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
            giveTurn(turn.ticket)
        }
        const isMain = mainHasTurn
        mainHasTurn = false
        if (!ticket) return
        waitForTurn(ticket)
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
}
