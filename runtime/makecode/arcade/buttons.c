// The shield's buttons: a timer reads the shift register, and each change becomes an event for the engine.
#include "runtime/makecode/arcade/buttons.h"

#include "runtime/chips/board.h"
#include "runtime/chips/nrf5/gpio.h"
#include "runtime/core/event.h"
#include "runtime/makecode/arcade/config.h"
#include "runtime/makecode/arcade/shield.h"

// Longer than a contact bounces, and shorter than a frame.
enum { SCAN_MICROS = 8000 };

// In `config`, a button's "pin" is one of these plus its bit.
enum { FIRST_ACTIVE_HIGH_BIT = 1000, FIRST_ACTIVE_LOW_BIT = 1050 };

enum { EVENT_SOURCE_KEY_UP = 2050, EVENT_SOURCE_KEY_DOWN = 2051, FULL_PRESSURE = 512 };

static struct {
    bool has_pins;
    uint8_t latch_pin, clock_pin, data_pin;
    uint8_t active_low, pressed;      // a bit for each button
    uint8_t ids[SHIELD_BUTTON_BITS];  // the engine's number for each, or 0
} buttons;

// A write to a port takes several cycles, so each level lasts longer than the 100 ns that a 74HC165 needs.
static void pulse_low(uint32_t pin) {
    for (int step = 0; step < 2; step++) {
        write_pin(pin, step);
        __asm__ volatile("dsb");
    }
}

uint32_t read_shift_register(uint32_t count) {
    uint32_t was_masked = board_mask_interrupts(), bits = 0;
    if (!buttons.has_pins) {
        buttons.has_pins = true;
        buttons.latch_pin = config_output(CONFIG_SHIFT_LATCH_PIN, true);
        buttons.clock_pin = config_output(CONFIG_SHIFT_CLOCK_PIN, true);
        buttons.data_pin = config_pin(CONFIG_SHIFT_DATA_PIN);
        gpio_configure(buttons.data_pin, PIN_INPUT | PIN_PULL_DOWN);
    }
    for (pulse_low(buttons.latch_pin); count > 0; count--, pulse_low(buttons.clock_pin))
        bits = bits << 1 | gpio_read(buttons.data_pin);
    board_restore_interrupts(was_masked);
    return bits;
}

static void scan(void) {
    REGISTER(NRF_TIMER3, TIMER_COMPARE) = 0;
    uint32_t bits = read_shift_register(SHIELD_BUTTON_BITS);
    if (bits == 0) return;  // the shield is missing
    uint32_t pressed = bits ^ buttons.active_low, changed = pressed ^ buttons.pressed;
    buttons.pressed = pressed;
    for (const uint8_t *id = buttons.ids; changed != 0; id++, changed >>= 1, pressed >>= 1)
        if (changed & 1 && *id) event_post(pressed & 1 ? EVENT_SOURCE_KEY_DOWN : EVENT_SOURCE_KEY_UP, *id);
}

void buttons_set_up(int32_t id, int32_t key) {
    int32_t pin = config_value(key, CONFIG_MISSING);
    if (pin == CONFIG_MISSING) return;
    bool is_active_low = pin >= FIRST_ACTIVE_LOW_BIT;
    uint32_t bit = pin - (is_active_low ? FIRST_ACTIVE_LOW_BIT : FIRST_ACTIVE_HIGH_BIT);
    if (bit >= SHIELD_BUTTON_BITS) panic_with_code(PANIC_CODE_NO_SUCH_PIN);
    read_shift_register(0);  // claims the pins here, since a handler must not panic
    uint32_t was_masked = board_mask_interrupts();
    buttons.ids[bit] = id;
    buttons.active_low |= is_active_low << bit;
    buttons.pressed &= ~(1 << bit);
    board_restore_interrupts(was_masked);
    REGISTER(NRF_TIMER3, TIMER_CC) = SCAN_MICROS;  // it counts at 1 MHz from reset
    REGISTER(NRF_TIMER3, NRF_SHORTS) = TIMER_CLEAR_ON_COMPARE;
    REGISTER(NRF_TIMER3, NRF_INTENSET) = NRF_EVENT_BIT(TIMER_COMPARE);
    REGISTER(NRF_TIMER3, TIMER_START) = 1;
    board_attach_interrupt(NRF_INTERRUPT(NRF_TIMER3), scan);
}

int32_t buttons_pressure(int32_t id, int32_t component) {
    (void)component;
    for (int bit = 0; bit < SHIELD_BUTTON_BITS; bit++)
        if (buttons.ids[bit] == id && buttons.pressed >> bit & 1) return FULL_PRESSURE;
    return 0;
}
