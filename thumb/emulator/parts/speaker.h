// A speaker, whose pitch goes into the trace.
#pragma once

#include "thumb/emulator/core/device.h"

// It is silent while `is_on` says so. That may be NULL, for a speaker with no switch.
void attach_speaker(Machine *machine, int pin, bool (*is_on)(void *context), void *context);
