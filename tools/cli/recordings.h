// The files that show what a run did: pictures, a film, sound and the data log.
#pragma once

#include "thumb/emulator/emulator.h"
#include "tools/cli/invocation.h"

// Those that the options ask for. Failures go to the log.
void write_recordings(Log *log, const Invocation *invocation, const Board *board, const EmulatorResult *result);

// Those that an input script took, with their paths from `folder`.
void write_script_screenshots(Log *log, const EmulatorResult *result, const char *folder);
