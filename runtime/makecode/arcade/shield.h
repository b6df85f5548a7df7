// What a display shield says of itself, for the drivers and for the emulator's model.
#pragma once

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
