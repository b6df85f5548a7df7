// Arcade's display shield, plugged into a micro:bit v2.
#pragma once

#include "thumb/emulator/core/device.h"

void attach_shield(Machine *machine, bool is_add_on);

// A bit for each of the chip's pins that a shield takes.
extern const uint64_t shield_pins;
