// The v2's microphone. It runs from the first time that it is wanted, and each block's swing gives the sound level.
#include "runtime/makecode/microbit/microphone.h"

#include "runtime/makecode/microbit/whole_math.h"

enum {
    SOUND_QUIET = 1,
    SOUND_LOUD = 2,
    LOUDEST = 255,
    DEFAULT_HERTZ = 11000,
    SLOWEST_HERTZ = 1000,
    FASTEST_HERTZ = 48000
};

// The output climbs to its resting voltage after it gets power, which would pass for a loud sound.
enum { SETTLING_MILLIS = 70, POLL_MILLIS = 2 };

// MakeCode's scale. Level 0 is 52 dB, a swing of 32.6, and each doubling adds 32. A swing below the floor is noise.
enum { NOISE_FLOOR = 40, QUIETEST_LOG2 = 1287, LEVELS_PER_DOUBLING = 32 };

// The thresholds start at 65 and 85 dB.
static uint8_t quiet_threshold = 69, loud_threshold = 175;
static uint8_t last_event;
static bool is_started, has_listener;
static volatile int16_t level = -1, swing;
static uint16_t hertz = DEFAULT_HERTZ;
static uint32_t powered_millis;
static void (*tap)(const int16_t readings[STREAM_BLOCK_READINGS]);

static int32_t swing_of(const int16_t readings[STREAM_BLOCK_READINGS]) {
    int32_t least = INT16_MAX, most = INT16_MIN;
    for (int i = 0; i < STREAM_BLOCK_READINGS; i++) {
        if (readings[i] < least) least = readings[i];
        if (readings[i] > most) most = readings[i];
    }
    return most - least < NOISE_FLOOR ? 0 : most - least;
}

static void take_block(const int16_t readings[STREAM_BLOCK_READINGS]) {
    if (level < 0 && board_millis() - powered_millis < SETTLING_MILLIS) return;
    swing = (int16_t)swing_of(readings);
    level = (int16_t)(swing ? clamp((whole_log2(swing) - QUIETEST_LOG2) * LEVELS_PER_DOUBLING / 256, 0, LOUDEST) : 0);
    uint8_t event = level > loud_threshold ? SOUND_LOUD : level < quiet_threshold ? SOUND_QUIET : last_event;
    if (event != last_event && has_listener) event_post(ID_SOUND_LEVEL, event);
    last_event = event;
    if (tap) tap(readings);
}

void microphone_set_asleep(bool is_asleep) {
    if (!is_started) return;
    converter_stream(NULL, hertz);
    gpio_write(WIRING.microphone_power, !is_asleep);
    gpio_configure(WIRING.microphone_power, PIN_OUTPUT | PIN_HIGH_DRIVE);
    powered_millis = board_millis();
    level = -1;
    if (!is_asleep) converter_stream(take_block, hertz);
}

static void give_power(void) {
    require_v2();
    if (is_started) return;
    is_started = true;
    microphone_set_asleep(false);
}

void microphone_start(void) {
    give_power();
    while (level < 0) fiber_sleep(POLL_MILLIS);
}

void microphone_tap(void (*take)(const int16_t readings[STREAM_BLOCK_READINGS])) { tap = take; }

void microphone_set_rate(int32_t new_hertz) {
    require_v2();
    hertz = clamp(new_hertz, SLOWEST_HERTZ, FASTEST_HERTZ);
    if (is_started) converter_stream(take_block, hertz);
}

int32_t microphone_level(void) {
    microphone_start();
    return level;
}

int32_t microphone_swing(void) {
    microphone_start();
    return swing;
}

void microphone_listen(int32_t sound, Value handler) {
    give_power();
    has_listener = true;
    listen_for(ID_SOUND_LEVEL, sound, handler);
}

// The other threshold gives way, so that quiet stays below loud.
void microphone_set_threshold(int32_t sound, int32_t threshold) {
    require_v2();
    threshold = clamp(threshold, 0, LOUDEST);
    if (sound == SOUND_LOUD || threshold > loud_threshold) loud_threshold = threshold;
    if (sound != SOUND_LOUD || threshold < quiet_threshold) quiet_threshold = threshold;
}
