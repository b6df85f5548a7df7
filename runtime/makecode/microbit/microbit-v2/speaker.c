// The speaker and the audio pin, on PWM0. A tone is a plain pulse train; samples vary the width of a 62.5 kHz one.
#include "runtime/makecode/microbit/microbit-v2/speaker.h"

#include "runtime/makecode/microbit/microbit-v2/pwm.h"
#include "runtime/makecode/microbit/pins.h"

enum { PERIODS_PER_SAMPLE = TICKS_PER_SECOND / SAMPLE_TOP / SAMPLE_RATE, BOTH_BLOCKS = 2, LOUDEST = 127 };

static bool (*volatile sources[STREAM_COUNT])(int16_t samples[BLOCK_SAMPLES]);
static volatile bool is_streaming;
static volatile uint16_t blocks[BOTH_BLOCKS][BLOCK_SAMPLES];
static uint8_t empty_blocks;
static uint8_t pins[PWM_CHANNELS] = {NOT_WIRED, NOT_WIRED, NOT_WIRED, NOT_WIRED};

bool speaker_is_streaming(Stream stream) { return sources[stream] != NULL; }
bool speaker_is_playing(void) { return is_streaming || audio.hertz; }

// The program has taken the audio pin for something else. The next sound takes it back.
static void let_pin_go(int32_t id) {
    if (pins[1] != chip_pin(id)) return;
    pins[1] = NOT_WIRED;
    REGISTER(NRF_PWM0, PWM_PSEL + 4) = NRF_NO_PIN;
}

static void connect(bool sounds) {
    if (sounds && audio.uses_pin) pin_claim(audio.pin_id, let_pin_go);
    pins[0] = sounds && audio.uses_speaker ? WIRING.speaker : NOT_WIRED;
    pins[1] = sounds && audio.uses_pin ? chip_pin(audio.pin_id) : NOT_WIRED;
    for (int channel = 0; channel < PWM_CHANNELS; channel++) {
        if (pins[channel] == NOT_WIRED) continue;
        gpio_write(pins[channel], false);
        gpio_configure(pins[channel], PIN_OUTPUT | PIN_HIGH_DRIVE);
    }
    pwm_connect(NRF_PWM0, pins);
}

// At full volume a tone is a square wave. A stream keeps the outputs that it began with.
void speaker_update(void) {
    static volatile uint16_t value;
    if (is_streaming) return;
    bool sounds = audio.hertz && audio.volume;
    connect(sounds);
    if (!sounds) return;
    pwm_set_period(NRF_PWM0, TICKS_PER_SECOND / audio.hertz);
    value = PWM_STARTS_HIGH | REGISTER(NRF_PWM0, PWM_COUNTERTOP) * audio.volume / (2 * FULL_VOLUME);
    pwm_play(NRF_PWM0, PWM_COMMON, &value, 1);
}

static void refill(int block) {
    static uint32_t tone_phase;
    int16_t samples[BLOCK_SAMPLES];
    for (int i = 0; i < BLOCK_SAMPLES; i++, tone_phase += audio.hertz * (UINT32_MAX / SAMPLE_RATE))
        samples[i] = (int16_t)(!audio.hertz ? 0 : tone_phase >> 31 ? -LOUDEST : LOUDEST);
    empty_blocks++;
    for (int stream = 0; stream < STREAM_COUNT; stream++) {
        if (sources[stream] && sources[stream](samples))
            empty_blocks = 0;
        else
            sources[stream] = NULL;
    }
    for (int i = 0; i < BLOCK_SAMPLES; i++)
        blocks[block][i] =
            PWM_STARTS_HIGH | (SAMPLE_TOP / 2 + clamp(samples[i], -LOUDEST, LOUDEST) * audio.volume / 256);
}

static void on_block_end(void) {
    for (int block = 0; block < BOTH_BLOCKS; block++) {
        if (!REGISTER(NRF_PWM0, PWM_SEQEND + 4 * block)) continue;
        REGISTER(NRF_PWM0, PWM_SEQEND + 4 * block) = 0;
        refill(block);
    }
    if (empty_blocks < BOTH_BLOCKS) return;
    REGISTER(NRF_PWM0, NRF_INTEN) = 0;
    is_streaming = false;
    speaker_update();
}

// With both outputs off the peripheral must still run, to keep the stream's time.
static void start_streaming(void) {
    is_streaming = true;
    empty_blocks = 0;
    connect(true);
    REGISTER(NRF_PWM0, NRF_ENABLE) = 1;
    pwm_set_period(NRF_PWM0, SAMPLE_TOP);
    for (int block = 0; block < BOTH_BLOCKS; block++) {
        refill(block);
        REGISTER(NRF_PWM0, PWM_SEQ_PTR + block * PWM_SEQ_STRIDE) = (uint32_t)blocks[block];
        REGISTER(NRF_PWM0, PWM_SEQ_CNT + block * PWM_SEQ_STRIDE) = BLOCK_SAMPLES;
        REGISTER(NRF_PWM0, PWM_SEQ_REFRESH + block * PWM_SEQ_STRIDE) = PERIODS_PER_SAMPLE - 1;
        REGISTER(NRF_PWM0, PWM_SEQEND + 4 * block) = 0;
    }
    REGISTER(NRF_PWM0, PWM_DECODER) = PWM_COMMON;
    REGISTER(NRF_PWM0, PWM_LOOP) = 1;
    REGISTER(NRF_PWM0, NRF_SHORTS) = PWM_RESTART_ON_LOOPSDONE;
    REGISTER(NRF_PWM0, NRF_INTEN) = NRF_EVENT_BIT(PWM_SEQEND) | NRF_EVENT_BIT(PWM_SEQEND + 4);
    board_attach_interrupt(NRF_INTERRUPT(NRF_PWM0), on_block_end);
    REGISTER(NRF_PWM0, PWM_SEQSTART) = 1;
}

void speaker_stream(Stream stream, bool (*add)(int16_t samples[BLOCK_SAMPLES])) {
    uint32_t was_masked = board_mask_interrupts();
    sources[stream] = add;
    if (!is_streaming) start_streaming();
    board_restore_interrupts(was_masked);
}

void speaker_set_asleep(bool is_asleep) {
    if (!speaker_is_playing()) return;
    if (is_asleep)
        connect(false);
    else if (is_streaming)
        start_streaming();
    else
        speaker_update();
}
