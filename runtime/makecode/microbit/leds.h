// The LED matrix.
#pragma once

#include "runtime/makecode/microbit/microbit.h"

enum { FULL_BRIGHTNESS = 255 };

// The brightness of each LED, in reading order. Scanning starts with the first call.
uint8_t *leds_pixels(void);

// `use` borrows the dark matrix between frames. It is called each tick until it returns false.
void leds_lend(bool (*use)(void));

// Shows the picture turned clockwise by that many quarters.
void leds_turn(int32_t quarters);

// Dark while the board sleeps, and then as before.
void leds_set_asleep(bool is_asleep);

// Makes every row and column an output, with all LEDs dark.
void leds_drive_pins(void);
