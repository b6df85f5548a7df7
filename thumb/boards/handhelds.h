// How the Arcade handhelds are wired. An image learns that from the boot loader, so only the emulator needs these.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// A key of runtime/makecode/arcade/config_keys.h, and its value.
typedef struct ConfigPair {
    uint32_t key, value;
} ConfigPair;

typedef struct Handheld {
    const ConfigPair *configuration;  // ends with a key of 0
    uint32_t crystal_megahertz;       // 0 if the processor has none
    bool has_parallel_bus;            // the chip is an STM32F412
} Handheld;

extern const Handheld usual_stm32_wiring, meowbit_wiring, brainpad_wiring, retro_wiring;
extern const Handheld pybadge_wiring, pygamer_wiring, itsybitsy_wiring;
