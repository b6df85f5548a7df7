// What the displays' controllers understand, for the drivers and for the emulator's model.
#pragma once

// The panel lies on its side: the controller's rows run along the picture's x, and its columns along y.
enum { SCREEN_WIDTH = 160, SCREEN_HEIGHT = 120, PANEL_HEIGHT = 128 };

// The ST7735's commands, by the names in its data sheet. The ILI9163C and the ILI9341 have them too.
typedef enum PanelCommand {
    ST7735_NOP = 0x00,
    ST7735_SWRESET = 0x01,
    ST7735_SLPIN = 0x10,
    ST7735_SLPOUT = 0x11,
    ST7735_NORON = 0x13,
    ST7735_INVOFF = 0x20,
    ST7735_INVON = 0x21,
    ST7735_DISPOFF = 0x28,
    ST7735_DISPON = 0x29,
    ST7735_CASET = 0x2a,
    ST7735_RASET = 0x2b,
    ST7735_RAMWR = 0x2c,
    ST7735_RGBSET = 0x2d,
    ST7735_MADCTL = 0x36,
    ST7735_COLMOD = 0x3a,
    ST7735_FRMCTR1 = 0xb1,
    ST7735_GMCTRP1 = 0xe0,
    ST7735_GMCTRN1 = 0xe1,
} PanelCommand;

// The ILI9341's own, none of which changes what is drawn where.
enum {
    ILI9341_DISPLAY_FUNCTION = 0xb6,
    ILI9341_POWER_1 = 0xc0,
    ILI9341_POWER_2 = 0xc1,
    ILI9341_COMMON_VOLTAGE_1 = 0xc5,
    ILI9341_COMMON_VOLTAGE_2 = 0xc7,
    ILI9341_POWER_A = 0xcb,
    ILI9341_POWER_B = 0xcf,
    ILI9341_DRIVER_TIMING_A = 0xe8,
    ILI9341_DRIVER_TIMING_B = 0xea,
    ILI9341_POWER_SEQUENCE = 0xed,
    ILI9341_THREE_GAMMAS = 0xf2,
    ILI9341_PUMP_RATIO = 0xf7,
};

enum { MADCTL_MY = 0x80, MADCTL_MX = 0x40, MADCTL_MV = 0x20, MADCTL_BGR = 0x08 };
enum { COLMOD_12_BITS = 3, COLMOD_16_BITS = 5, COLMOD_18_BITS = 6 };

// RGBSET loads the table that widens each channel of a 12-bit or 16-bit pixel to 6 bits.
enum { RGBSET_RED = 0, RGBSET_GREEN = 32, RGBSET_BLUE = 96, RGBSET_SIZE = 128 };

// After a reset, and after leaving sleep.
enum { ST7735_SETTLE_MILLIS = 120 };
