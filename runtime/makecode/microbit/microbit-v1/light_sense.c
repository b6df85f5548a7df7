// Light on a v1: now and then the charged columns are let go for 4 ms, and those that reach the converter are read.
#include "runtime/makecode/microbit/converter.h"
#include "runtime/makecode/microbit/light.h"
#include "runtime/makecode/microbit/sensors.h"
#include "runtime/makecode/microbit/ticker.h"

enum { FRAMES_BETWEEN = 4, LEAK_TICKS = 4096 / TICK_MICROS, RANGE = LIGHT_DARK_READING - LIGHT_BRIGHT_READING };

static uint8_t frames_left, ticks;

static int32_t average_column(void) {
    int32_t sum = 0, count = 0;
    for (int column = 0; column < LEDS.column_count; column++) {
        int32_t value = converter_read(LEDS.columns[column]);
        if (value < 0) continue;
        sum += value;
        count++;
    }
    return count ? sum / count : 0;
}

bool light_sense(volatile int16_t *level) {
    if (frames_left) {
        frames_left--;
        return false;
    }
    if (ticks == 0) {
        leds_drive_pins();
        for (int column = 0; column < LEDS.column_count; column++) gpio_configure(LEDS.columns[column], PIN_DISCONNECT);
    }
    if (ticks++ < LEAK_TICKS) return true;
    *level = (int16_t)(clamp(LIGHT_DARK_READING - average_column(), 0, RANGE) * FULL_BRIGHTNESS / RANGE);
    leds_drive_pins();
    ticks = 0;
    frames_left = FRAMES_BETWEEN;
    return false;
}
