// The processor's trace port (ITM) with a debugger attached, which is a handheld's console.
#pragma once

#include "thumb/emulator/core/device.h"

void attach_trace_port(Machine *machine);
