// A line that shows how far a long run has come. It appears only on a terminal, and leaves nothing behind.
#pragma once

#include "thumb/emulator/emulator.h"

EmulatorResult emulate_with_progress(EmulatorOptions options, Log *log);
