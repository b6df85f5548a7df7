// The `audio-samples` package. As in MakeCode, a voice that does not exist is ignored.
#include "runtime/core/buffer.h"
#include "runtime/makecode/microbit/audio.h"
#include "runtime/makecode/microbit/voices.h"

// The speaker starts by itself when there is something to play.
void samples_enable(void) { require_v2(); }

// As in CODAL, the program has to enable the speaker and the pin again itself.
void samples_disable(void) {
    require_v2();
    for (int voice = 0; voice < SAMPLE_VOICES; voice++) voice_stop(voice);
    audio_enable_speaker(false);
    audio_enable_pin(false);
}

void samples_set_rate(int32_t voice, int32_t hertz) {
    require_v2();
    if ((uint32_t)voice < SAMPLE_VOICES) voice_set_rate(voice, hertz);
}

void samples_play(int32_t voice, Value buffer) {
    require_v2();
    if ((uint32_t)voice < SAMPLE_VOICES && has_class(buffer, CLASS_BUFFER) && as_buffer(buffer)->length > 0)
        voice_play(voice, buffer, as_buffer(buffer)->length, 1);
}
