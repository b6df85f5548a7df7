// The v2's microphone.
#pragma once

#include "runtime/makecode/microbit/converter.h"

// Gives the microphone power, and returns once it has settled. Other fibers run meanwhile.
void microphone_start(void);

// An interrupt calls `take` with each block from now on, as converter_stream() does. NULL ends that.
void microphone_tap(void (*take)(const int16_t readings[STREAM_BLOCK_READINGS]));

// The range of the last block's readings, or 0 if that is only noise. It starts the microphone.
int32_t microphone_swing(void);

void microphone_set_rate(int32_t hertz);

// While the board sleeps, the microphone has no power.
void microphone_set_asleep(bool is_asleep);
