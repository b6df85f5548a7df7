// The ST7735 display controller, as far as it decides what is seen: 160 rows of 128 pixels.
// The ILI9341 is the same with 320 rows of 240.
#pragma once

#include "runtime/makecode/arcade/panel_commands.h"
#include "thumb/emulator/core/device.h"

typedef struct St7735 St7735;

St7735 *new_st7735(Machine *machine, bool is_ili9341);

// The reset line has risen.
void reset_st7735(St7735 *chip);

// Bytes from the bus, which are commands if the D/C line is low.
void write_st7735(St7735 *chip, bool is_data, const uint8_t *bytes, uint32_t size);

// The panel that a controller drives.
typedef struct Glass {
    bool rows_are_reversed, columns_are_reversed, swaps_red_and_blue, inverts;
    double light;
} Glass;

// Of a backlight on that pin, as the eye sees it, from 0 to 1.
double backlight_level(const Machine *machine, int pin);

// A write to memory shows once it has filled its window, so that a screenshot never holds half a frame. Of an ILI9341,
// every second row and column is shown.
void draw_st7735(const St7735 *chip, Glass glass, Picture picture);
