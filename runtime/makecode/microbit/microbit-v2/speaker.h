// Streams of samples to the speaker and the audio pin. They are added together, and to the tone.
#pragma once

#include "runtime/makecode/microbit/audio.h"

enum { SAMPLE_RATE = 31250, BLOCK_SAMPLES = 64, SAMPLE_TOP = 256 };

typedef enum Stream { STREAM_EXPRESSION, STREAM_VOICES, STREAM_COUNT } Stream;

// An interrupt calls `add` for each block, until it returns false. What the sum has beyond -127 to 127 is clipped.
void speaker_stream(Stream stream, bool (*add)(int16_t samples[BLOCK_SAMPLES]));

bool speaker_is_streaming(Stream stream);

// Silent while the board sleeps, after which all goes on from where it was.
void speaker_set_asleep(bool is_asleep);
