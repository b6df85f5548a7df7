// The SAMD51, as far as Arcade's runtime and its boot loader use it.
#pragma once

#include "thumb/emulator/core/device.h"

enum { SAMD_DAC_PIN = 2 };

void attach_samd51(Machine *machine);
