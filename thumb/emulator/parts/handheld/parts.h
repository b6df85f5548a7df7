// The parts of an Arcade handheld around its chip, wired as its configuration says.
#pragma once

#include "runtime/makecode/arcade/config_keys.h"
#include "thumb/emulator/chips/stm32f4/stm32f4.h"

enum { UNWIRED = -1 };

static inline int32_t wired_value(const Machine *machine, ConfigKey key, int32_t otherwise) {
    for (const ConfigPair *pair = machine_board(machine)->handheld->configuration; pair->key; pair++)
        if (pair->key == key) return (int32_t)pair->value;
    return otherwise;
}

static inline int wired_pin(const Machine *machine, ConfigKey key) { return wired_value(machine, key, UNWIRED); }

// The reset button, the supply, and a model of the boot loader unless the image has a real one. `stm` is NULL on a
// SAMD.
void attach_boot_loader(Machine *machine, Stm *stm);

void attach_handheld_buttons(Machine *machine);
void attach_handheld_display(Machine *machine);
