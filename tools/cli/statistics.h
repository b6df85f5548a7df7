// The file that --stats writes.
#pragma once

#include "thumb/emulator/emulator.h"
#include "tools/cli/building.h"

// Does nothing if `path` is NULL. `result` is NULL if the image has not run.
void write_statistics(Log *log, const char *path, const Build *build, const Image *image, const EmulatorResult *result);
