// The file of --flash, which holds what a board keeps while it is off.
#pragma once

#include "thumb/emulator/emulator.h"

// A file that is missing or empty stands for a new board. Any other that --flash did not write goes to the log.
void read_kept_flash(Log *log, const char *path, EmulatorOptions *emulation);

void write_kept_flash(Log *log, const char *path, const EmulatorOptions *emulation, const EmulatorResult *result);
