// Configuration values, and the pins that they name.
#include "runtime/makecode/arcade/config.h"

#include "runtime/chips/board.h"
#include "runtime/chips/nrf5/gpio.h"
#include "runtime/core/buffer.h"
#include "runtime/linking.h"

enum { CHIP_PIN_COUNT = 42, PIN_NUMBER_MASK = 0xffff };

typedef struct ConfigEntry {
    int32_t key, value;
} ConfigEntry;

static const Buffer *entries;

void config_install(Value buffer) {
    entries = as_buffer(buffer);
    LINK_ALSO(chip_free_nfc_pins);  // the shield uses both
}

int32_t config_value(int32_t key, int32_t otherwise) {
    const ConfigEntry *entry = (const ConfigEntry *)entries->bytes;
    for (uint32_t left = entries->length / sizeof *entry; left > 0; left--, entry++)
        if (entry->key == key) return entry->value;
    return otherwise;
}

uint32_t config_pin(int32_t key) {
    uint32_t pin = config_value(key, CONFIG_MISSING) & PIN_NUMBER_MASK;
    if (pin >= CHIP_PIN_COUNT) panic_with_code(PANIC_CODE_NO_SUCH_PIN);
    return pin;
}

void write_pin(uint32_t pin, bool is_high) { gpio_write(pin, is_high); }

uint32_t config_output(ConfigKey key, bool is_high) {
    uint32_t pin = config_pin(key);
    write_pin(pin, is_high);
    gpio_configure(pin, PIN_OUTPUT | PIN_HIGH_DRIVE);
    return pin;
}
