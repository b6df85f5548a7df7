// Runs an image on a model of its board, from reset until it ends, panics or meets a limit.
#pragma once

#include "thumb/emulator/core/run.h"

// The result lives in the log's arena.
EmulatorResult emulate(const EmulatorOptions *options, Log *log);

// Appends the picture as a PNG file.
void encode_png(Text *out, Picture picture);
