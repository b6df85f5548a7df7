// The digital pins that a handheld's configuration names, such as a vibration motor's.
#include "runtime/chips/peripherals.h"
#include "runtime/makecode/arcade/config.h"

// A pin's value is its number plus this, since the program takes 0 for no pin.
enum { FIRST_ID = 1 };

// As Arcade's PinPullMode, whose first is the default.
static const Pull pulls[] = {PULL_DOWN, PULL_UP, PULL_NONE};
static uint8_t pull_modes[CHIP_PIN_COUNT];

static bool is_pin(int32_t id) { return (uint32_t)(id - FIRST_ID) < CHIP_PIN_COUNT; }

// Undefined unless the configuration gives that key one of the chip's pins.
Value handheld_find_pin(int32_t key) {
    int32_t id = (config_value(key, CONFIG_MISSING) & PIN_NUMBER_MASK) + FIRST_ID;
    return is_pin(id) ? tag_integer(id) : VALUE_UNDEFINED;
}

void handheld_write_pin(int32_t id, int32_t level) {
    if (is_pin(id)) chip_make_output(id - FIRST_ID, level != 0);
}

void handheld_set_pull(int32_t id, int32_t mode) {
    if (!is_pin(id) || (uint32_t)mode >= sizeof pulls / sizeof *pulls) return;
    pull_modes[id - FIRST_ID] = (uint8_t)mode;
    chip_make_input(id - FIRST_ID, pulls[mode]);
}

bool handheld_read_pin(int32_t id) {
    if (!is_pin(id)) return false;
    handheld_set_pull(id, pull_modes[id - FIRST_ID]);
    return chip_read_pin(id - FIRST_ID);
}
