// The buttons: the ticker reads them all, and each change becomes an event for the engine.
//
// A button is a bit of a shift register. On a handheld it may also be a pin, or one direction of an analog stick.
#include "runtime/makecode/arcade/buttons.h"

#include "runtime/chips/board.h"
#include "runtime/chips/peripherals.h"
#include "runtime/core/event.h"
#include "runtime/makecode/arcade/config.h"
#include "runtime/makecode/arcade/shield.h"

// Longer than a contact bounces, and shorter than a frame.
enum { SCAN_MICROS = 8000 };

enum { EVENT_SOURCE_KEY_UP = 2050, EVENT_SOURCE_KEY_DOWN = 2051, FULL_PRESSURE = 512 };

// Each button has a slot. The shift register's come first, and those with a pin of their own follow.
enum { WIRED_LIMIT = IS_HANDHELD ? 16 : 1, SLOT_COUNT = SHIELD_BUTTON_BITS + WIRED_LIMIT };

typedef struct WiredButton {
    uint8_t pin;
    int8_t direction;    // of a stick: 1 towards the supply, -1 towards ground; 0 for a switch
    int16_t deflection;  // how far a stick was pushed that way at the last scan
} WiredButton;

static struct {
    bool has_shift_register;
    uint8_t latch_pin, clock_pin, data_pin;
    uint8_t wired_count;
    int32_t stick_threshold;
    uint32_t active_low, pressed;  // a bit for each slot
    uint8_t ids[SLOT_COUNT];       // the engine's number for each, or 0
    WiredButton wired[WIRED_LIMIT];
} buttons;

// A write to a port takes several cycles, so each level lasts longer than a 74HC165 needs. The faster chips add
// 100 ns, in which its output also gets through to their input.
static void pulse_low(uint32_t pin) {
    for (int step = 0; step < 2; step++) {
        chip_write_pin(pin, step);
        __asm__ volatile("dsb");
        if (IS_HANDHELD) __asm__ volatile(".rept 12\n mov r8, r8\n .endr");
    }
}

uint32_t read_shift_register(uint32_t count) {
    if (!buttons.has_shift_register) {
        buttons.latch_pin = config_output(CONFIG_SHIFT_LATCH_PIN, true);
        buttons.clock_pin = config_output(CONFIG_SHIFT_CLOCK_PIN, true);
        buttons.data_pin = config_pin(CONFIG_SHIFT_DATA_PIN);
        chip_make_input(buttons.data_pin, PULL_DOWN);
    }
    uint32_t was_masked = board_mask_interrupts(), bits = 0;
    buttons.has_shift_register = true;
    for (pulse_low(buttons.latch_pin); count > 0; count--, pulse_low(buttons.clock_pin))
        bits = bits << 1 | chip_read_pin(buttons.data_pin);
    board_restore_interrupts(was_masked);
    return bits;
}

// A stick lets go a little nearer the middle than it presses, so that it does not chatter.
static bool read_wired(WiredButton *button, bool was_pressed) {
    if (!button->direction) return chip_read_pin(button->pin);
    button->deflection = (int16_t)(button->direction * ((int32_t)chip_read_analog(button->pin) - (ANALOG_MAX + 1) / 2));
    return button->deflection > (was_pressed ? buttons.stick_threshold * 3 / 4 : buttons.stick_threshold);
}

static void scan(void) {
    uint32_t levels = !IS_HANDHELD || buttons.has_shift_register ? read_shift_register(SHIELD_BUTTON_BITS) : 0;
    if (levels == 0 && (uint8_t)buttons.active_low) return;  // the shield is missing
    for (uint32_t index = 0; IS_HANDHELD && index < buttons.wired_count; index++) {
        uint32_t slot = SHIELD_BUTTON_BITS + index;
        levels |= (uint32_t)read_wired(&buttons.wired[index], buttons.pressed >> slot & 1) << slot;
    }
    uint32_t pressed = levels ^ buttons.active_low, changed = pressed ^ buttons.pressed;
    buttons.pressed = pressed;
    for (const uint8_t *id = buttons.ids; changed != 0; id++, changed >>= 1, pressed >>= 1)
        if (changed & 1 && *id) event_post(pressed & 1 ? EVENT_SOURCE_KEY_DOWN : EVENT_SOURCE_KEY_UP, *id);
}

static WiredButton wire_stick(ConfigKey key, uint32_t number) {
    bool is_low = number >= FIRST_STICK_LOW;
    uint32_t pin = number - (is_low ? FIRST_STICK_LOW : FIRST_STICK_HIGH);
    if (pin >= CHIP_PIN_COUNT || !chip_make_analog(pin)) config_refuse(key, PANIC_CODE_NO_SUCH_PIN);
    buttons.stick_threshold = config_value(CONFIG_STICK_THRESHOLD, 300);
    return (WiredButton){.pin = pin, .direction = is_low ? -1 : 1};
}

static WiredButton wire_switch(ConfigKey key, uint32_t flags) {
    uint32_t pin = config_pin(key), pull = flags & BUTTON_PULL_FIELD;
    chip_make_input(pin, pull == BUTTON_PULL_DOWN ? PULL_DOWN : pull == BUTTON_PULL_UP ? PULL_UP : PULL_NONE);
    return (WiredButton){.pin = pin};
}

// Pins are claimed here, since a handler must not panic.
void buttons_set_up(int32_t id, int32_t key) {
    int32_t value = config_value(key, CONFIG_MISSING);
    if (value == CONFIG_MISSING) return;
    uint32_t number = value & PIN_NUMBER_MASK;
    bool is_active_low = number >= FIRST_ACTIVE_LOW_BIT;
    uint32_t slot = number - (is_active_low ? FIRST_ACTIVE_LOW_BIT : FIRST_ACTIVE_HIGH_BIT);
    if (slot < SHIELD_BUTTON_BITS) {
        read_shift_register(0);
    } else {
        uint32_t flags = value & BUTTON_FLAGS ? value : BUTTON_PULL_UP;
        bool is_stick = number >= FIRST_STICK_HIGH;
        if (!IS_HANDHELD || buttons.wired_count == WIRED_LIMIT) config_refuse(key, PANIC_CODE_NO_SUCH_PIN);
        buttons.wired[buttons.wired_count] = is_stick ? wire_stick(key, number) : wire_switch(key, flags);
        is_active_low = !is_stick && !(flags & BUTTON_ACTIVE_HIGH);
        slot = SHIELD_BUTTON_BITS + buttons.wired_count;
    }
    uint32_t was_masked = board_mask_interrupts();
    if (slot >= SHIELD_BUTTON_BITS) buttons.wired_count++;
    buttons.ids[slot] = id;
    buttons.active_low |= is_active_low << slot;
    buttons.pressed &= ~(1 << slot);
    board_restore_interrupts(was_masked);
    chip_start_ticker(SCAN_MICROS, scan);
}

static int32_t stick_pressure(const WiredButton *button) {
    int32_t least = config_value(CONFIG_STICK_LEAST, 50), most = config_value(CONFIG_STICK_MOST, 500);
    return clamp((button->deflection - least) * FULL_PRESSURE / (most > least ? most - least : 1), 0, FULL_PRESSURE);
}

int32_t buttons_pressure(int32_t id, int32_t component) {
    (void)component;
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        if (buttons.ids[slot] != id) continue;
        int index = slot - SHIELD_BUTTON_BITS;
        if (IS_HANDHELD && index >= 0 && buttons.wired[index].direction) return stick_pressure(&buttons.wired[index]);
        if (buttons.pressed >> slot & 1) return FULL_PRESSURE;
    }
    return 0;
}
