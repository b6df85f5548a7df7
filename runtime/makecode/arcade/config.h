// How the device is wired: the project's `userconfig` and `config` values, and then those of its boot loader.
#pragma once

#include "runtime/chips/traits.h"
#include "runtime/core/panic.h"
#include "runtime/makecode/arcade/config_keys.h"

enum { CONFIG_MISSING = -1 };

INLINE bool config_has(ConfigKey key) { return config_value(key, CONFIG_MISSING) != CONFIG_MISSING; }

// Says on the console that the key's value is missing or cannot be used.
void config_complain(ConfigKey key);

// A shield's wiring is in the project, where the panic's trace leads. A handheld's user has only the message.
INLINE _Noreturn void config_refuse(ConfigKey key, int32_t panic_code) {
    if (IS_HANDHELD) config_complain(key);
    panic(PANIC_EXPLICIT, panic_code);
}

// Refuses the key unless it names one of the chip's pins.
uint32_t config_pin(int32_t key);

// The same, and makes the pin an output at that level.
uint32_t config_output(ConfigKey key, bool is_high);

void say(const char *text);
