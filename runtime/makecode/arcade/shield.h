// How a display shield is wired and what it says of itself, for the compiler, the drivers and the emulator's model.
#pragma once

// The pins of a micro:bit v2's chip.
enum {
    SHIELD_LATCH_PIN = 9,
    SHIELD_SHIFT_CLOCK_PIN = 32,
    SHIELD_SHIFT_DATA_PIN = 1,
    SHIELD_CLOCK_PIN = 17,
    SHIELD_DATA_PIN = 13,
    SHIELD_COMMAND_PIN = 10,
    SHIELD_RESET_PIN = 34,
    SHIELD_BACKLIGHT_PIN = 26,
};

// The shift register gives, highest bit first: 8 buttons, low when pressed; 3 bits for the kind of panel; 1 for the
// way it is mounted; and 5 that mean nothing. With no shield all are low.
enum {
    SHIELD_BITS = 17,
    SHIELD_BUTTON_BITS = 8,
    SHIELD_BUTTON_SHIFT = 9,
    SHIELD_PANEL_SHIFT = 6,
    SHIELD_PANEL_MASK = 7
};
enum { SHIELD_ROWS_REVERSED = 1 << 5 };

// A Jacdac display has no shift register and holds the line high.
enum { SHIELD_JACDAC = (1 << SHIELD_BITS) - 1 };

typedef enum PanelKind { PANEL_ST7735 = 1, PANEL_ILI9163C, PANEL_INVERTED_ST7735 } PanelKind;
