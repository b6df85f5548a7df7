// The keys of a device's configuration, which are MakeCode's DAL.CFG_*, for the drivers and for the emulator.
#pragma once

typedef enum ConfigKey {
    CONFIG_BUTTON_A = 4,
    CONFIG_BUTTON_B = 5,
    CONFIG_AMPLIFIER_PIN = 26,
    CONFIG_DISPLAY_CLOCK_PIN = 32,
    CONFIG_DISPLAY_READ_PIN = 33,
    CONFIG_DISPLAY_DATA_PIN = 34,  // on a parallel bus, the write line
    CONFIG_DISPLAY_SELECT_PIN = 35,
    CONFIG_DISPLAY_COMMAND_PIN = 36,
    CONFIG_DISPLAY_WIDTH = 37,
    CONFIG_DISPLAY_HEIGHT = 38,
    CONFIG_DISPLAY_OPTIONS = 39,
    CONFIG_DISPLAY_TIMING = 40,
    CONFIG_DISPLAY_BUS = 41,
    CONFIG_DISPLAY_RESET_PIN = 43,
    CONFIG_BACKLIGHT_PIN = 44,
    CONFIG_BUTTON_LEFT = 47,
    CONFIG_BUTTON_RIGHT = 48,
    CONFIG_BUTTON_UP = 49,
    CONFIG_BUTTON_DOWN = 50,
    CONFIG_BUTTON_MENU = 51,
    CONFIG_SPEAKER_VOLUME = 59,
    CONFIG_HEADPHONE_PIN = 62,
    CONFIG_BUZZER_PIN = 63,
    CONFIG_SPEAKER_PIN = 65,
    CONFIG_SHIFT_LATCH_PIN = 71,
    CONFIG_SHIFT_CLOCK_PIN = 72,
    CONFIG_SHIFT_DATA_PIN = 73,
    CONFIG_POWER_PIN = 77,
    CONFIG_DISPLAY_TYPE = 78,
    CONFIG_SHIELD_MEGAHERTZ = 97,
    CONFIG_SLEEP_SECONDS = 212,
    CONFIG_STICK_THRESHOLD = 213,
    CONFIG_STICK_LEAST = 216,
    CONFIG_STICK_MOST = 217,
} ConfigKey;

// The value of a pin's key has the number in its low half, and flags above.
enum { PIN_NUMBER_MASK = 0xffff, OUTPUT_ACTIVE_LOW = 1 << 16 };

// A button with no flags is active low, with a pull-up.
enum { BUTTON_ACTIVE_HIGH = 1 << 16, BUTTON_PULL_FIELD = 0xf << 20, BUTTON_FLAGS = 0xff << 16 };
enum { BUTTON_PULL_DOWN = 1 << 20, BUTTON_PULL_UP = 2 << 20 };

// A button's "pin" may also be one of the first two plus a bit of the shift register, or one of the last two plus the
// pin of an analog stick, which is pushed towards a higher voltage or a lower.
enum { FIRST_ACTIVE_HIGH_BIT = 1000, FIRST_ACTIVE_LOW_BIT = 1050, FIRST_STICK_HIGH = 1100, FIRST_STICK_LOW = 1200 };

typedef enum DisplayType { DISPLAY_ST7735 = 7735, DISPLAY_ILI9341 = 9341, DISPLAY_SHIELD = 4242 } DisplayType;

// CONFIG_DISPLAY_OPTIONS has MADCTL, then a byte each for the picture's offset in x and in y, then these.
enum { OPTION_INVERT = 1 << 24, OPTION_SHIELD_OPTIONAL = 1 << 25 };

// CONFIG_DISPLAY_BUS has its kind in the top byte. The low one has the rate in MHz, or the cycles of a parallel write.
enum { BUS_KIND_SHIFT = 24, BUS_SPI = 0, BUS_PARALLEL = 1 };
