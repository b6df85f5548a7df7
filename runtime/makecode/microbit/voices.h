// Recorded sounds on the v2's speaker. Several play at once, each at its own rate.
#pragma once

#include "runtime/core/heap.h"

enum { SAMPLE_VOICES = 4, RECORDING_VOICE = SAMPLE_VOICES, VOICE_COUNT, USUAL_VOICE_HERTZ = 11000 };

// Plays the buffer's first `count` bytes, in which 128 is silence, in place of what the voice was playing.
void voice_play(int32_t voice, Value buffer, int32_t count, int32_t gain);

// Lets go of the buffer.
void voice_stop(int32_t voice);

bool voice_is_playing(int32_t voice);
void voice_set_rate(int32_t voice, int32_t hertz);
