// Mixes the voices into one of the speaker's streams. Each is brought to the speaker's rate by repeating or skipping.
#include "runtime/makecode/microbit/voices.h"

#include "runtime/core/buffer.h"
#include "runtime/makecode/microbit/microbit-v2/speaker.h"

enum { SILENCE = 128, FASTEST_HERTZ = 1000000 };

typedef struct Voice {
    Root buffer;
    volatile int32_t count, played;
    int32_t gain;
    int32_t hertz, phase;  // a byte is due each time that the phase passes SAMPLE_RATE
} Voice;

static Voice voices[VOICE_COUNT];

bool voice_is_playing(int32_t voice) { return voices[voice].played < voices[voice].count; }

static void add_voice(Voice *voice, int16_t samples[BLOCK_SAMPLES]) {
    const uint8_t *bytes = as_buffer(voice->buffer.value)->bytes;
    int32_t played = voice->played, count = voice->count, hertz = voice->hertz ? voice->hertz : USUAL_VOICE_HERTZ;
    for (int i = 0; i < BLOCK_SAMPLES && played < count; i++) {
        samples[i] = (int16_t)(samples[i] + (bytes[played] - SILENCE) * voice->gain);
        voice->phase += hertz;
        played += voice->phase / SAMPLE_RATE;
        voice->phase %= SAMPLE_RATE;
    }
    voice->played = played;
}

static bool mix(int16_t samples[BLOCK_SAMPLES]) {
    bool has_sound = false;
    for (int voice = 0; voice < VOICE_COUNT; voice++) {
        if (!voice_is_playing(voice)) continue;
        add_voice(&voices[voice], samples);
        has_sound = true;
    }
    return has_sound;
}

void voice_stop(int32_t voice) {
    voices[voice].count = 0;
    root_set(&voices[voice].buffer, VALUE_UNDEFINED);
}

void voice_play(int32_t voice, Value buffer, int32_t count, int32_t gain) {
    voice_stop(voice);
    root_set(&voices[voice].buffer, buffer);
    uint32_t was_masked = board_mask_interrupts();
    voices[voice].gain = gain;
    voices[voice].played = voices[voice].phase = 0;
    voices[voice].count = count;
    board_restore_interrupts(was_masked);
    speaker_stream(STREAM_VOICES, mix);
}

void voice_set_rate(int32_t voice, int32_t hertz) { voices[voice].hertz = clamp(hertz, 1, FASTEST_HERTZ); }
