// Pulse trains on pins. All of them share one period.
#pragma once

#include "runtime/makecode/microbit/microbit.h"

enum { WAVE_CHANNELS = IS_V2 ? 4 : 3, TICKS_PER_MICROSECOND = 16 };

// The largest count of the slowest clock: 2.1 s on a v1, and 262 ms on a v2.
enum { LONGEST_PERIOD_TICKS = IS_V2 ? 0x7fff << 7 : 0xffff << 9 };

// Times are in ticks of 16 MHz.
typedef struct Waves {
    uint32_t period;
    uint32_t highs[WAVE_CHANNELS];  // each more than 0 and less than the period
    uint8_t pins[WAVE_CHANNELS];    // NOT_WIRED for an unused channel
} Waves;

// The nearest count of a clock that is 2^prescaler times slower.
INLINE uint32_t prescaled(uint32_t ticks, uint32_t prescaler) { return ((2 * ticks >> prescaler) + 1) / 2; }

// Each board has its own. The waves must stay in place. A pin that has left them goes back to the GPIO port at once.
void waves_apply(const Waves *waves);

// A wave on an edge pin, high for `duty` 65536ths of the time.
void pin_set_wave(int32_t id, uint32_t duty);
void waves_set_period(uint32_t ticks);

// Whether the pin is an analog output, and the period that all of those share, in microseconds.
bool pin_has_wave(int32_t id);
int32_t pin_period(void);
