// The ST7735 display controller, as far as it decides what is seen: 160 rows of 128 pixels.
#pragma once

#include "runtime/makecode/arcade/panel_commands.h"
#include "thumb/emulator/core/device.h"

typedef struct St7735 St7735;

St7735 *new_st7735(Machine *machine);

// The reset line has risen.
void reset_st7735(St7735 *chip);

// Bytes from the bus, which are commands if the D/C line is low.
void write_st7735(St7735 *chip, bool is_data, const uint8_t *bytes, uint32_t size);

bool st7735_is_showing(const St7735 *chip);

// What it drives a pixel with, 6 bits a channel. A write to memory shows once it has filled its window, so that a
// screenshot never holds half a frame.
void st7735_pixel(const St7735 *chip, int row, int column, uint8_t channels[3]);
