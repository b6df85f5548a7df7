// The analog-to-digital converter.
#pragma once

#include "runtime/makecode/microbit/microbit.h"

// From 0 to 1023 for 0 V to the supply, or -1 if the chip's pin is no analog input. An interrupt handler may call it.
int32_t converter_read(uint32_t pin);

enum { STREAM_BLOCK_READINGS = 64 };

// The v2 only. Reads the microphone at a steady rate, in 14 bits for a sixteenth of the supply. An interrupt calls
// `take` with each block. NULL ends the stream.
void converter_stream(void (*take)(const int16_t readings[STREAM_BLOCK_READINGS]), uint32_t hertz);
