// Deep sleep: the drivers switch their parts off, and the processor waits with interrupts masked. One that becomes
// pending still ends a wfi, so no handler has to be replaced. The crystal goes on running, to keep the time.
#include "runtime/makecode/microbit/microbit-v2/deep_sleep.h"

#include "runtime/chips/chip.h"
#include "runtime/chips/nrf5/nrf5.h"
#include "runtime/makecode/microbit/leds.h"
#include "runtime/makecode/microbit/microbit-v2/interface.h"
#include "runtime/makecode/microbit/microbit-v2/speaker.h"
#include "runtime/makecode/microbit/microphone.h"
#include "runtime/makecode/microbit/motion.h"
#include "runtime/makecode/microbit/radio.h"
#include "runtime/makecode/microbit/serial.h"
#include "runtime/makecode/microbit/ticker.h"

enum { CLOCK_BIT = 1 << NRF_INTERRUPT(NRF_TIMER0), PINS_BIT = 1 << NRF_INTERRUPT(NRF_GPIOTE) };
enum { INTERRUPT_WORDS = 2, LONGEST_ALARM_MILLIS = 60000 };

static void set_parts_asleep(bool is_asleep) {
    leds_set_asleep(is_asleep);
    ticker_set_asleep(is_asleep);
    speaker_set_asleep(is_asleep);
    microphone_set_asleep(is_asleep);
    motion_set_asleep(is_asleep);
    radio_set_asleep(is_asleep);
    serial_set_asleep(is_asleep);
    interface_set(PROPERTY_LED_WHILE_ASLEEP, !is_asleep);
}

static bool is_any_low(uint32_t pins) {
    for (; pins; pins &= pins - 1)
        if (!gpio_read(WIRING.edge[__builtin_ctz(pins)])) return true;
    return false;
}

static void wait(uint32_t waking_pins, bool is_timed, uint32_t until) {
    REGISTER(SYSTEM_CONTROL, SCB_SCR) = is_timed ? 0 : SCR_SLEEP_DEEP;
    for (;;) {
        chip_serve_clock();
        REGISTER(NRF_GPIOTE, GPIOTE_PORT) = 0;
        REGISTER(SYSTEM_CONTROL, NVIC_UNPEND) = CLOCK_BIT | PINS_BIT;
        int32_t left = (int32_t)(until - board_millis());
        if (is_any_low(waking_pins) || (is_timed && left <= 0)) break;
        if (!is_timed ||
            chip_set_alarm(chip_micros_now() + 1000 * (left < LONGEST_ALARM_MILLIS ? left : LONGEST_ALARM_MILLIS)))
            __asm__ volatile("wfi" ::: "memory");
    }
    REGISTER(SYSTEM_CONTROL, SCB_SCR) = 0;
}

// The port has one event for all pins that sense a level, so only those that wake the board may do so.
static void wait_on_pins(uint32_t waking_pins, bool is_timed, uint32_t until) {
    uint32_t configurations[EDGE_PIN_COUNT], port_interrupt = NRF_EVENT_BIT(GPIOTE_PORT);
    bool had_interrupt = REGISTER(NRF_GPIOTE, NRF_INTENSET) & port_interrupt;
    for (int index = 0; index < EDGE_PIN_COUNT; index++) {
        if (WIRING.edge[index] == NOT_WIRED) continue;
        uint32_t old = configurations[index] = gpio_configuration(WIRING.edge[index]);
        gpio_configure(WIRING.edge[index],
                       waking_pins >> index & 1 ? (old & PIN_PULL_FIELD) | PIN_SENSE_LOW : old & ~PIN_SENSE_FIELD);
    }
    REGISTER(NRF_GPIOTE, NRF_INTENSET) = port_interrupt;
    wait(waking_pins, is_timed, until);
    if (!had_interrupt) REGISTER(NRF_GPIOTE, NRF_INTENCLR) = port_interrupt;
    for (int index = 0; index < EDGE_PIN_COUNT; index++)
        if (WIRING.edge[index] != NOT_WIRED) gpio_configure(WIRING.edge[index], configurations[index]);
}

// The clock's handler runs once afterwards, in case it has alarms of its own to set again.
void deep_sleep(uint32_t waking_pins, bool is_timed, uint32_t until) {
    set_parts_asleep(true);
    uint32_t was_masked = board_mask_interrupts(), enabled[INTERRUPT_WORDS];
    for (int word = 0; word < INTERRUPT_WORDS; word++)
        REGISTER(SYSTEM_CONTROL, NVIC_DISABLE + 4 * word) = enabled[word] =
            REGISTER(SYSTEM_CONTROL, NVIC_ENABLE + 4 * word);
    REGISTER(SYSTEM_CONTROL, NVIC_ENABLE) = CLOCK_BIT | PINS_BIT;
    wait_on_pins(waking_pins, is_timed, until);
    REGISTER(SYSTEM_CONTROL, NVIC_DISABLE) = PINS_BIT;
    for (int word = 0; word < INTERRUPT_WORDS; word++) REGISTER(SYSTEM_CONTROL, NVIC_ENABLE + 4 * word) = enabled[word];
    REGISTER(SYSTEM_CONTROL, NVIC_PEND) = CLOCK_BIT;
    board_restore_interrupts(was_masked);
    set_parts_asleep(false);
}
