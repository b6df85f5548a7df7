// Arcade's synthesizer. A sound is a buffer of instructions, each a wave that glides in pitch and volume for a time.
//
// The chip plays two blocks of samples in turn, and an interrupt handler mixes the next block into the one just played.
#include "runtime/chips/board.h"
#include "runtime/chips/peripherals.h"
#include "runtime/core/buffer.h"
#include "runtime/core/heap.h"
#include "runtime/core/memory.h"
#include "runtime/makecode/arcade/config.h"

// Sounds that wait or play. One more replaces the one that was queued first.
enum { SOUND_LIMIT = 32 };

enum { LOWEST_HERTZ = 20, HIGHEST_HERTZ = 20000, FULL_VOLUME = 1023 };

typedef enum Waveform {
    WAVE_TRIANGLE = 1,
    WAVE_SAWTOOTH,
    WAVE_SINE,
    WAVE_TUNED_NOISE,  // a square wave whose cycles sound at random
    WAVE_NOISE,
    WAVE_SQUARE_10 = 11,  // up to 50 percent, in steps of 10
    WAVE_SQUARE_50 = 15,
    WAVE_PATTERN_16,  // a square wave whose cycles sound in a pattern that repeats after 16, 32 or 64
    WAVE_PATTERN_64 = 18,
} Waveform;

typedef struct SoundInstruction {
    uint8_t waveform, unused;
    uint16_t hertz, millis;
    int16_t volume, end_volume;
    uint16_t end_hertz;
} SoundInstruction;

// The phase's low bits are the place in a cycle, and those above count cycles.
enum { CYCLE_BITS = 24, PHASE_PER_HERTZ_SCALED = (1ULL << (CYCLE_BITS + 6)) / (SAMPLES_PER_MILLI * 1000) };

typedef struct Sound {
    Root buffer;
    const SoundInstruction *instruction;  // NULL in a free slot
    int32_t elapsed;                      // milliseconds into that instruction; below 0 until the sound starts
    uint32_t phase, serial;
} Sound;

static struct {
    bool is_open, is_playing;
    uint8_t silent_blocks;
    uint32_t serial, noise;
} mixer;

static Sound sounds[SOUND_LIMIT];
static _Alignas(4) AudioBlock blocks[2];

// Scatters a counter's bits, by Fibonacci hashing twice over.
static uint32_t scatter(uint32_t number) {
    number *= 0x9e3779b9;
    return (number ^ number >> 15) * 0x9e3779b9;
}

// From -PEAK to PEAK.
enum { PEAK = 1 << 15 };
INLINE int32_t wave_level(uint32_t waveform, uint32_t phase) {
    int32_t place = phase >> (CYCLE_BITS - 16) & 0xffff, ramp = place - PEAK, square = ramp < 0 ? -PEAK : PEAK;
    int32_t distance = ramp < 0 ? -ramp : ramp;
    uint32_t cycle = phase >> CYCLE_BITS;
    switch (waveform) {
    case WAVE_TRIANGLE: return PEAK - 2 * distance;
    case WAVE_SAWTOOTH: return ramp;
    case WAVE_SINE: {
        // Two parabolas, bent once more, are within a thousandth of a sine.
        int32_t arc = distance * (PEAK - distance) >> 13;
        arc -= (arc - (arc * arc >> 15)) * 29 >> 7;
        return ramp < 0 ? arc : -arc;
    }
    case WAVE_NOISE: return (int32_t)scatter(mixer.noise++) >> 16;
    case WAVE_TUNED_NOISE: return scatter(cycle) >> 31 ? square : 0;
    case WAVE_SQUARE_10 ... WAVE_SQUARE_50:
        return place * 10 >> 16 <= (int32_t)waveform - WAVE_SQUARE_10 ? -PEAK : PEAK;
    case WAVE_PATTERN_16 ... WAVE_PATTERN_64:
        return scatter(cycle % (16 << (waveform - WAVE_PATTERN_16))) >> 31 ? square : 0;
    default: return 0;
    }
}

static int32_t glide(int32_t from, int32_t to, const Sound *sound) {
    return from + (to - from) * sound->elapsed / sound->instruction->millis;
}

// Steps past the instructions that are over. False at the end of the sound.
static bool find_instruction(Sound *sound) {
    const Buffer *buffer = as_buffer(sound->buffer.value);
    for (; (const uint8_t *)(sound->instruction + 1) <= buffer->bytes + buffer->length; sound->instruction++) {
        if (sound->elapsed < sound->instruction->millis) return true;
        sound->elapsed = 0;
    }
    sound->instruction = NULL;
    sound->buffer.value = VALUE_UNDEFINED;
    return false;
}

// Pitch and volume change once a millisecond.
static void mix_sound(Sound *sound, AudioSample *sample) {
    for (int milli = 0; milli < BLOCK_MILLIS; milli++, sound->elapsed++, sample += SAMPLES_PER_MILLI) {
        if (sound->elapsed < 0) continue;
        if (!find_instruction(sound)) return;
        const SoundInstruction *now = sound->instruction;
        uint32_t hertz = glide(clamp(now->hertz, LOWEST_HERTZ, HIGHEST_HERTZ),
                               clamp(now->end_hertz, LOWEST_HERTZ, HIGHEST_HERTZ), sound);
        int32_t volume = glide(clamp(now->volume, 0, FULL_VOLUME), clamp(now->end_volume, 0, FULL_VOLUME), sound);
        uint32_t step = hertz * PHASE_PER_HERTZ_SCALED >> 6, phase = sound->phase, waveform = now->waveform;
        // At full volume one sound swings over the whole AUDIO_RANGE.
        for (int index = 0; index < SAMPLES_PER_MILLI; index++, phase += step)
            sample[index] += wave_level(waveform, phase) * volume >> 17;
        sound->phase = phase;
    }
}

static void mix_block(AudioSample *block) {
    fill_words((uint32_t *)block, 0, sizeof blocks[0] / 4);
    mixer.silent_blocks++;
    for (Sound *sound = sounds; sound < sounds + SOUND_LIMIT; sound++) {
        if (!sound->instruction) continue;
        mixer.silent_blocks = 0;
        mix_sound(sound, block);
    }
    for (AudioSample *sample = block; sample < block + BLOCK_SAMPLES; sample++)
        *sample = clamp(*sample + AUDIO_RANGE / 2, 0, AUDIO_RANGE) * AUDIO_STEP;
}

static void on_block_played(AudioSample *block) {
    mix_block(block);
    if (mixer.silent_blocks < 2) return;
    mixer.is_playing = false;
    chip_stop_audio();
}

static void start_playing(void) {
    mixer.is_playing = true;
    for (int which = 0; which < 2; which++) mix_block(blocks[which]);
    chip_start_audio(blocks, on_block_played);
}

// False on a device that has no speaker.
static bool open_speaker(void) {
    if (mixer.is_open) return true;
    if (AUDIO_PIN < 0 && !config_has(CONFIG_SPEAKER_PIN)) return false;
    if (!chip_open_audio(AUDIO_PIN < 0 ? config_pin(CONFIG_SPEAKER_PIN) : (uint32_t)AUDIO_PIN))
        config_refuse(CONFIG_SPEAKER_PIN, PANIC_CODE_NO_SUCH_PIN);
    return mixer.is_open = true;
}

void mixer_queue(int32_t delay_millis, Value buffer) {
    if (!open_speaker()) return;
    uint32_t was_masked = board_mask_interrupts();
    Sound *sound = sounds;
    for (Sound *other = sounds + 1; other < sounds + SOUND_LIMIT && sound->instruction; other++)
        if (!other->instruction || other->serial < sound->serial) sound = other;
    root_set(&sound->buffer, buffer);
    sound->instruction = (const SoundInstruction *)as_buffer(buffer)->bytes;
    sound->elapsed = delay_millis > 0 ? -delay_millis : 0;
    sound->serial = mixer.serial++;
    if (!mixer.is_playing) start_playing();
    board_restore_interrupts(was_masked);
}

void mixer_stop(void) {
    uint32_t was_masked = board_mask_interrupts();
    for (Sound *sound = sounds; sound < sounds + SOUND_LIMIT; sound++) {
        sound->instruction = NULL;
        sound->buffer.value = VALUE_UNDEFINED;
    }
    board_restore_interrupts(was_masked);
}

void mixer_enable_amplifier(int32_t is_on) {
    if (!IS_HANDHELD || !config_has(CONFIG_AMPLIFIER_PIN)) return;
    bool is_active_low = config_value(CONFIG_AMPLIFIER_PIN, 0) & OUTPUT_ACTIVE_LOW;
    config_output(CONFIG_AMPLIFIER_PIN, (is_on != 0) != is_active_low);
}
