// The `audio-recording` package: the microphone's readings, as a byte each in a buffer, and played from there.
#include "runtime/core/buffer.h"
#include "runtime/makecode/microbit/microphone.h"
#include "runtime/makecode/microbit/voices.h"

// MakeCode's limit, 4.6 seconds at the usual rate, and how much louder it plays a recording than a sample.
enum { LONGEST_BYTES = 51200, PLAYING_GAIN = 19 };
enum { WHOLE_GAIN = 1024, USUAL_GAIN = WHOLE_GAIN * 8 / 100, LARGEST_GAIN = 64, SILENCE = 128, LEVEL_INERTIA = 16 };

static Root tape;
static volatile int32_t recorded;
static volatile bool is_running;
static int32_t gain = USUAL_GAIN;
static int32_t resting_level;  // of the microphone's output; 0 until it is known

static void take_block(const int16_t readings[STREAM_BLOCK_READINGS]) {
    if (!is_running) return;
    Buffer *buffer = as_buffer(tape.value);
    int32_t sum = 0, count = recorded;
    for (int i = 0; i < STREAM_BLOCK_READINGS; i++) sum += readings[i];
    int32_t mean = sum / STREAM_BLOCK_READINGS;
    resting_level = resting_level ? resting_level + (mean - resting_level) / LEVEL_INERTIA : mean;
    for (int i = 0; i < STREAM_BLOCK_READINGS && count < buffer->length; i++)
        buffer->bytes[count++] = clamp(SILENCE + (readings[i] - resting_level) * gain / WHOLE_GAIN, 0, UINT8_MAX);
    recorded = count;
    is_running = count < buffer->length;
}

// A shorter one if need be, and then no more than half of the largest gap, so that the program can go on.
static Value new_tape(void) {
    uint32_t words = WORDS_OF(Buffer) + LONGEST_BYTES / 4;
    Buffer *buffer = heap_try_allocate(CLASS_BUFFER, words);
    if (!buffer) return buffer_new((int32_t)heap_largest_gap() * 4 / 2);
    buffer->length = LONGEST_BYTES;
    return (Value)buffer;
}

bool recording_is_running(void) { return is_running; }
bool recording_is_playing(void) { return IS_V2 && voice_is_playing(RECORDING_VOICE); }
bool recording_is_stopped(void) { return IS_V2 && !is_running && !recording_is_playing(); }

void recording_stop(void) {
    require_v2();
    is_running = false;
    voice_stop(RECORDING_VOICE);
}

void recording_erase(void) {
    if (!IS_V2) return;
    recording_stop();
    recorded = 0;
    root_set(&tape, VALUE_UNDEFINED);
}

void recording_start(void) {
    require_v2();
    microphone_start();
    if (is_running) return;
    recording_erase();
    root_set(&tape, new_tape());
    resting_level = 0;
    is_running = true;
    microphone_tap(take_block);
}

void recording_play(void) {
    require_v2();
    if (recording_is_playing()) return;
    is_running = false;
    if (recorded) voice_play(RECORDING_VOICE, tape.value, recorded, PLAYING_GAIN);
}

void recording_set_gain(double factor) { gain = clamp((int32_t)(factor * WHOLE_GAIN), 0, LARGEST_GAIN * WHOLE_GAIN); }

int32_t recording_seconds(int32_t hertz) {
    require_v2();
    return hertz > 0 ? recorded / hertz : 0;
}

void recording_set_input_rate(int32_t hertz) { microphone_set_rate(hertz); }

void recording_set_output_rate(int32_t hertz) {
    require_v2();
    voice_set_rate(RECORDING_VOICE, hertz);
}

void recording_set_rates(int32_t hertz) {
    recording_set_input_rate(hertz);
    recording_set_output_rate(hertz);
}
