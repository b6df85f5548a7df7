// Sound expressions. One is a list of sounds with commas between them, each 72 decimal digits in fixed fields.
// The frequency and the volume are worked out afresh for each block of samples.
#include "runtime/core/heap.h"
#include "runtime/core/string.h"
#include "runtime/makecode/microbit/microbit-v2/speaker.h"
#include "runtime/makecode/microbit/package_data.h"
#include "runtime/makecode/microbit/whole_math.h"

enum { SOUND_DIGITS = 72, LOUDEST = 1023, POLL_MILLIS = 2, EFFECT_STEPS_MILLIS = 10000 };
enum { WAVE_SINE, WAVE_SAWTOOTH, WAVE_TRIANGLE, WAVE_SQUARE, WAVE_NOISE };
enum { EFFECT_VIBRATO = 1, EFFECT_TREMOLO, EFFECT_WARBLE };

// Arpeggios come in pairs, rising and then falling, for five scales.
enum { SHAPE_LINEAR = 1, SHAPE_CURVE = 2, SHAPE_RISE = 5, SHAPE_FALL = 6, SHAPE_ARPEGGIO = 8, SHAPE_LOGARITHM = 18 };

typedef enum FieldName {
    WAVE,
    VOLUME,
    HERTZ,
    MILLIS,
    SHAPE,
    END_HERTZ,
    END_VOLUME,
    STEPS,
    EFFECT,
    EFFECT_DEPTH,
    EFFECT_STEPS,
    FIELD_COUNT
} FieldName;

// `spread` is where four digits say how far the field is varied at random, if they do.
static const struct {
    uint8_t start, digits, spread;
} fields[FIELD_COUNT] = {
    [WAVE] = {0, 1, 0},    [VOLUME] = {1, 4, 52},        [HERTZ] = {5, 4, 44},         [MILLIS] = {9, 4, 60},
    [SHAPE] = {13, 2, 0},  [END_HERTZ] = {18, 4, 48},    [END_VOLUME] = {26, 4, 56},   [STEPS] = {30, 4, 0},
    [EFFECT] = {34, 2, 0}, [EFFECT_DEPTH] = {36, 4, 64}, [EFFECT_STEPS] = {40, 4, 68},
};

static Root playing;  // keeps the text below
static const char *rest;
static volatile int32_t rest_length;
static int32_t sound[FIELD_COUNT];
static volatile int32_t blocks_played, block_count;
static uint32_t phase, noise = 1;

static uint32_t next_noise(void) { return (noise = noise * 1664525 + 1013904223) >> 16; }

static int32_t read_digits(int start, int count) {
    int32_t value = 0;
    for (int i = start; i < start + count; i++) value = value * 10 + clamp(rest[i] - '0', 0, 9);
    return value;
}

static bool start_next_sound(void) {
    if (rest_length < SOUND_DIGITS) return false;
    for (int i = 0; i < FIELD_COUNT; i++) {
        int32_t spread = fields[i].spread ? read_digits(fields[i].spread, 4) : 0;
        int32_t value =
            read_digits(fields[i].start, fields[i].digits) + (int32_t)next_noise() % (2 * spread + 1) - spread;
        sound[i] = value < 0 ? -value : value;
    }
    rest += SOUND_DIGITS + 1;
    rest_length -= SOUND_DIGITS + 1;
    blocks_played = 0;
    block_count = (sound[MILLIS] * SAMPLE_RATE / 1000 + BLOCK_SAMPLES / 2) / BLOCK_SAMPLES;
    return true;
}

// From -1024 to 1024, for an angle in 2^32ths of a turn. Two parabolas are near enough for the ear.
static int32_t sine(uint32_t angle) {
    int32_t x = (int32_t)(angle >> 20 & 0x7ff), height = x * (2048 - x) / 1024;
    return angle >> 31 ? -height : height;
}

enum { DEGREE = UINT32_MAX / 360, RADIAN = 683565276 };

static int32_t arpeggio(int32_t shape, int32_t step) {
    static const uint16_t scales[] = {0xab5, 0x5ad, 0xb6d, 0xfff, 0x555};  // a bit for each semitone that it has
    static const uint16_t ratios[] = {1024, 1085, 1149, 1218, 1290, 1367, 1448, 1534, 1625, 1722, 1825, 1933};
    uint32_t scale = scales[(shape - SHAPE_ARPEGGIO) / 2];
    int32_t semitones = 0;
    for (step = shape % 2 ? sound[STEPS] - 1 - step : step; step > 0 && semitones < 6 * 12;)
        step -= scale >> ++semitones % 12 & 1;
    return sound[HERTZ] * ratios[semitones % 12] / 1024 << semitones / 12;
}

static int32_t swept_hertz(void) {
    int32_t step = sound[STEPS] * blocks_played / block_count, span = sound[END_HERTZ] - sound[HERTZ];
    int32_t shape = sound[SHAPE];
    if (shape >= SHAPE_ARPEGGIO && shape < SHAPE_LOGARITHM) return arpeggio(shape, step);
    switch (shape) {
    case SHAPE_LINEAR: return sound[HERTZ] + span * step / (sound[STEPS] ? sound[STEPS] : 1);
    case SHAPE_CURVE: return sound[HERTZ] + span * sine((uint32_t)step * DEGREE) / 1024;
    case SHAPE_RISE: return sound[HERTZ] + sound[END_HERTZ] * sine((uint32_t)step * DEGREE) / 1024;
    case SHAPE_FALL: return sound[HERTZ] + sound[END_HERTZ] * sine((uint32_t)(step + 90) * DEGREE) / 1024;
    case SHAPE_LOGARITHM: return sound[HERTZ] + span * whole_log2(step ? step : 1) / whole_log2(90);
    default: return sound[HERTZ];
    }
}

static int32_t wave_height(void) {
    int32_t ramp = (int32_t)(phase >> 21) - 1024;
    switch (sound[WAVE]) {
    case WAVE_SINE: return sine(phase);
    case WAVE_SAWTOOTH: return ramp;
    case WAVE_TRIANGLE: return 2 * (ramp < 0 ? -ramp : ramp) - 1024;
    case WAVE_SQUARE: return ramp < 0 ? 1024 : -1024;
    default: return (int32_t)(next_noise() >> 5) - 1024;
    }
}

static bool synthesise(int16_t samples[BLOCK_SAMPLES]) {
    while (blocks_played >= block_count)
        if (!start_next_sound()) return false;
    int32_t hertz = swept_hertz(), depth = sound[EFFECT_DEPTH];
    int32_t volume = sound[VOLUME] + (sound[END_VOLUME] - sound[VOLUME]) * blocks_played / block_count;
    int32_t step = sound[EFFECT_STEPS] * (blocks_played * BLOCK_SAMPLES * 1000 / SAMPLE_RATE) / EFFECT_STEPS_MILLIS;
    if (sound[EFFECT] == EFFECT_VIBRATO && step % 2) hertz = clamp(hertz, 0, SAMPLE_RATE) * depth;
    if (sound[EFFECT] == EFFECT_TREMOLO && step % 2) volume *= depth;
    if (sound[EFFECT] == EFFECT_WARBLE) hertz += (depth - sound[HERTZ]) * sine((uint32_t)step * RADIAN) / 1024;
    volume = clamp(volume, 0, LOUDEST);
    uint32_t advance = (uint32_t)clamp(hertz, 0, SAMPLE_RATE / 2) * (UINT32_MAX / SAMPLE_RATE);
    for (int i = 0; i < BLOCK_SAMPLES; i++, phase += advance)
        samples[i] = (int16_t)(samples[i] + wave_height() * volume / 8256);
    blocks_played++;
    return true;
}

static int32_t text_length(const char *text) {
    int32_t length = 0;
    while (text[length]) length++;
    return length;
}

static bool is_named(const char *name) {
    int32_t i = 0;
    while (i < rest_length && name[i] == rest[i]) i++;
    return i == rest_length && !name[i];
}

static void look_up_built_in(void) {
    for (const char *name = microbit_sounds, *digits; *name; name = digits + text_length(digits) + 1) {
        digits = name + text_length(name) + 1;
        if (!is_named(name)) continue;
        rest = digits;
        rest_length = text_length(digits);
        return;
    }
}

static void await_silence(void) {
    while (speaker_is_streaming(STREAM_EXPRESSION)) fiber_sleep(POLL_MILLIS);
}

// It waits for the one that is playing, if any.
void expression_play(Value expression, bool waits) {
    static uint8_t started;
    await_silence();
    const String *text = string_text(expression);
    if (text_is_wide(text)) return;
    root_set(&playing, (Value)text);
    rest = (const char *)text->bytes;
    rest_length = string_length(expression);
    look_up_built_in();
    blocks_played = block_count = 0;
    speaker_stream(STREAM_EXPRESSION, synthesise);
    for (uint8_t own = ++started; waits && own == started && speaker_is_streaming(STREAM_EXPRESSION);)
        fiber_sleep(POLL_MILLIS);
}

void expression_stop(void) {
    uint32_t was_masked = board_mask_interrupts();
    rest_length = blocks_played = block_count = 0;
    board_restore_interrupts(was_masked);
}
