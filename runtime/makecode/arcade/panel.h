// The display: an ST7735 or an ILI9163C of 160 by 128 pixels, or an ILI9341 of 320 by 240, on which pixels are doubled.
#pragma once

#include "runtime/makecode/arcade/panel_commands.h"
#include "runtime/makecode/image/image.h"

// A band is a row of words of an image, 8 pixels high. The status bar is the one below the screen's.
enum { PANEL_BANDS = PANEL_HEIGHT / PIXELS_PER_WORD, SCREEN_BANDS = SCREEN_HEIGHT / PIXELS_PER_WORD };
enum { PALETTE_COLOURS = 16 };

// A rectangle of the picture. Its first word is at `pixels`, and its columns are `stride` words apart.
typedef struct PanelArea {
    const uint32_t *pixels;
    uint32_t stride;
    uint32_t left, column_count, first_band, band_count;
} PanelArea;

// Starts the panel the first time, and waits until nothing is being sent. Each call below needs that.
void panel_claim(void);

// Three bytes for each colour. They apply to the pixels that are sent afterwards.
void panel_set_palette(const uint8_t *channels);

// Returns at once, and an interrupt handler goes on reading the pixels.
void panel_start_sending(const PanelArea *area);

void panel_sleep(void);

// For a panic's handler, where no interrupt is served. False if the panel cannot be driven.
bool panel_seize(void);
void panel_send(const PanelArea *area);

// On a handheld, the handler's use of those two. Starting the panel keeps it in the image.
bool panic_screen_draw(void);
