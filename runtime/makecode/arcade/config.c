// Configuration values, and the pins that they name.
#include "runtime/makecode/arcade/config.h"

#include "runtime/chips/board.h"
#include "runtime/chips/peripherals.h"
#include "runtime/core/buffer.h"

typedef struct ConfigEntry {
    int32_t key, value;
} ConfigEntry;

static const Buffer *entries;

// Only some devices have these switches.
static void set_switches(void) {
    if (config_has(CONFIG_POWER_PIN)) config_output(CONFIG_POWER_PIN, true);
    if (config_has(CONFIG_HEADPHONE_PIN)) config_output(CONFIG_HEADPHONE_PIN, false);
    if (config_has(CONFIG_BUZZER_PIN)) config_output(CONFIG_BUZZER_PIN, true);
    if (config_has(CONFIG_SPEAKER_PIN)) config_output(CONFIG_SPEAKER_PIN, false);
}

void config_install(Value buffer) {
    entries = as_buffer(buffer);
    if (IS_HANDHELD) set_switches();
}

int32_t config_value(int32_t key, int32_t otherwise) {
    const ConfigEntry *entry = (const ConfigEntry *)entries->bytes;
    for (uint32_t left = entries->length / sizeof *entry; left > 0; left--, entry++)
        if (entry->key == key) return entry->value;
    if (!IS_HANDHELD) return otherwise;
    for (entry = (const ConfigEntry *)chip_configuration(); entry && entry->key != 0; entry++)
        if (entry->key == key) return entry->value;
    return otherwise;
}

void say(const char *text) {
    while (*text) board_write_byte(*text++);
}

static void say_number(uint32_t number) {
    if (number >= 10) say_number(number / 10);
    board_write_byte('0' + number % 10);
}

void config_complain(ConfigKey key) {
    if (!chip_configuration()) say("the boot loader has no configuration\r\n");
    say("configuration key ");
    say_number(key);
    say(config_has(key) ? " has a value that cannot be used\r\n" : " is missing\r\n");
}

uint32_t config_pin(int32_t key) {
    uint32_t pin = config_value(key, CONFIG_MISSING) & PIN_NUMBER_MASK;
    if (pin >= CHIP_PIN_COUNT) config_refuse(key, PANIC_CODE_NO_SUCH_PIN);
    return pin;
}

uint32_t config_output(ConfigKey key, bool is_high) {
    uint32_t pin = config_pin(key);
    chip_make_output(pin, is_high);
    return pin;
}
