// Panics in words, with a stack trace.
#pragma once

#include "tools/reports/values.h"

// Of a run in the emulator. `memory` holds its state at the panic.
void describe_panic(Text *out, const DeviceMemory *memory, const EmulatorResult *result);

// Of the line that a board printed, anywhere in `text`. A missing line, or one from another image, goes to the log.
void describe_panic_line(Text *out, Log *log, const Image *image, const char *text);
