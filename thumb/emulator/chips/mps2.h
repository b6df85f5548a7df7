// The MPS2 board's UART, timer and counter.
#pragma once

#include "thumb/emulator/core/machine.h"

void attach_mps2(Machine *machine);
