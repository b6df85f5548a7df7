// The light level, which is measured between the display's frames from the first time that it is wanted.
#include "runtime/makecode/microbit/light.h"

enum { FIRST_READING_MILLIS = 50 };

static volatile int16_t level = -1;

static bool sense(void) { return light_sense(&level); }

// With the display disabled there is no first reading, and the level is 0.
int32_t light_level(void) {
    leds_lend(sense);
    for (uint32_t start = board_millis(); level < 0;)
        if (board_millis() - start > FIRST_READING_MILLIS) return 0;
    return level;
}
