// Arcade's display shield, plugged into a micro:bit v2.
#pragma once

#include "thumb/emulator/core/device.h"

void attach_shield(Machine *machine);
