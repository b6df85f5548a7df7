// The processor's model and the boards' start-up code, with programs in C.
const assert = require("assert")
const { test } = require("../harness.js")
const { BOARDS, buildBare } = require("./bare.js")
const { QEMU_MACHINES, emulate, runOnQemu } = require("./running.js")

const main = body => `void runtime_main(void) { ${body} }`
const runBare = (board, source, settings) => emulate(buildBare(board, source), settings)

// Data is copied and zeroed, and sleep keeps time across the wrap of the 32-bit count of microseconds.
const START_UP = `
    static volatile uint32_t set = 42, unset;
    ${main(`print_line(set); print_line(unset);
            board_sleep_until((BoardTime){250, 0}); print_line(board_millis());
            board_sleep_until((BoardTime){5000000, 0}); print_line(board_millis()); print_line(board_micros() / 1000000);`)}`
const START_UP_OUTPUT = ["42", "0", "250", "5000000", "5000"]

const FAULTS = [
    ["a read where there is no memory", "REGISTER(0x30000000, 0);", 906, "0x30000000, where there is no memory"],
    ["a store to flash", "REGISTER(0x100, 0) = 1;", 906, "a store to flash"],
    ["an undefined instruction", "__builtin_trap();", 906, "an undefined instruction"],
    ["a jump to RAM", "((void (*)(void))0x20000001)();", 906, "which is not in flash"],
    ["endless recursion", "volatile int local = 1; runtime_main(); print(local);", 916, "the stack is full"],
]

for (const board in BOARDS) {
    test(`${board} starts up and keeps time`, () => assert.deepEqual(runBare(board, START_UP).lines, START_UP_OUTPUT))

    for (const [name, body, code, words] of FAULTS) {
        test(`${board}: ${name} is a panic`, () => {
            const { status, errors } = runBare(board, main(body))
            assert.equal(status, 3)
            assert(errors.includes(String(code)) && (code === 916 || errors.includes(words)), errors)
        })
    }
}

test("a register that is not modelled stops the run and is named", () => {
    assert.match(runBare("microbit-v2", main("REGISTER(0x4000b000, 0) = 1;")).errors, /wrote 0x4000b000.*does not model/)
    assert.match(runBare("microbit-v1", main("REGISTER(0x40001000, 0x544);")).errors, /read register 0x544 of RADIO/)
})

test("the Cortex-M0 refuses cbz and unaligned words", () => {
    assert.match(runBare("microbit-v1", main('__asm__(".hword 0xb100, 0xbf00, 0xbf00");')).errors, /does not have.*cbz/)
    const unaligned = main("static volatile uint32_t address = 0x20000801; REGISTER(address, 0);")
    assert.match(runBare("microbit-v1", unaligned).errors, /unaligned/)
})

test("the limits end a program that never does", () => {
    const image = buildBare("microbit-v1", main("for (;;) continue;"))
    const limited = emulate(image, { options: ["--max-instructions", "10000"] })
    assert.deepEqual([limited.status, limited.stats.instructions], [4, 10000])
    const timed = emulate(image, { milliseconds: 10 })
    assert.deepEqual([timed.status, Math.round(timed.stats.cycles / 100)], [0, 1600])
})

// The timer interrupts every few instructions, at shifting places, a sum that depends on the flags and on IT blocks.
for (const board of ["microbit-v1", "microbit-v2"]) {
    test(`${board}: interrupts leave registers and flags as they were`, () => {
        const { lines } = runBare(board, `
            #include "runtime/chips/nrf5/registers.h"
            static volatile uint32_t ticks;
            static void tick(void) { REGISTER(NRF_TIMER2, TIMER_COMPARE) = 0; ticks++; }
            __attribute__((noipa)) static uint32_t work(void) {
                uint64_t sum = 1;
                for (uint32_t i = 0; i < 20000; i++) sum += (sum & 4 ? 0x9e3779b9u : i) + (sum >> 33 < i ? 7 : sum >> 40);
                return sum ^ sum >> 32;
            }
            ${main(`uint32_t calm = work();
                    REGISTER(NRF_TIMER2, TIMER_PRESCALER) = 0;
                    REGISTER(NRF_TIMER2, TIMER_CC) = 101;
                    REGISTER(NRF_TIMER2, NRF_SHORTS) = TIMER_CLEAR_ON_COMPARE;
                    REGISTER(NRF_TIMER2, NRF_INTENSET) = NRF_EVENT_BIT(TIMER_COMPARE);
                    board_attach_interrupt(NRF_INTERRUPT(NRF_TIMER2), tick);
                    REGISTER(NRF_TIMER2, TIMER_START) = 1;
                    print_line(work() == calm); print_line(ticks > 500);
                    REGISTER(NRF_TIMER2, TIMER_STOP) = 1;`)}`)
        assert.deepEqual(lines, ["1", "1"])
    })
}

async function checkOnQemu(board) {
    const started = await runOnQemu(buildBare(board, START_UP), board, output => output.split("\n").length > 5)
    test(`${board} starts up and keeps time on QEMU`, () =>
        assert.deepEqual(started.output.trim().split("\n"), START_UP_OUTPUT))
    for (const [name, body, code] of FAULTS.filter(([name]) => /undefined|recursion/.test(name))) {
        const { output } = await runOnQemu(buildBare(board, main(body)), board, text => /panic.*\n/.test(text))
        test(`${board}: ${name} prints the panic line on QEMU`, () => assert.match(output, RegExp(`^\npanic ${code} pc=`)))
    }
}

Object.keys(QEMU_MACHINES).forEach(checkOnQemu)
