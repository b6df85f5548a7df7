// Running an image as an invocation asks, and saying how the run ended.
#pragma once

#include "thumb/emulator/emulator.h"
#include "tools/cli/building.h"

// From the options in FOR_RUNNING. An input script that cannot be read goes to the log.
EmulatorOptions emulator_options(Log *log, const Invocation *invocation, const Image *image, FILE *console);

// Appends nothing if the run succeeded. `build` is NULL for an image from a file.
ExitStatus describe_run_end(Text *out, const Build *build, const Image *image, const EmulatorResult *result);
