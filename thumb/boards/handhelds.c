// The values are those in each device's boot loader, for the parts that the emulator has.
#include "thumb/boards/handhelds.h"

#include "runtime/makecode/arcade/config_keys.h"

// clang-format off
#define BUTTONS(left, right, up, down, a, b, menu)                                                            \
    {CONFIG_BUTTON_LEFT, left}, {CONFIG_BUTTON_RIGHT, right}, {CONFIG_BUTTON_UP, up}, {CONFIG_BUTTON_DOWN, down}, \
    {CONFIG_BUTTON_A, a}, {CONFIG_BUTTON_B, b}, {CONFIG_BUTTON_MENU, menu}

#define PANEL(width, height, options, timing, bus)                                                     \
    {CONFIG_DISPLAY_WIDTH, width}, {CONFIG_DISPLAY_HEIGHT, height}, {CONFIG_DISPLAY_OPTIONS, options}, \
    {CONFIG_DISPLAY_TIMING, timing}, {CONFIG_DISPLAY_BUS, bus}

#define PANEL_PINS(data, select, command, reset, backlight)                                                       \
    {CONFIG_DISPLAY_DATA_PIN, data}, {CONFIG_DISPLAY_SELECT_PIN, select}, {CONFIG_DISPLAY_COMMAND_PIN, command}, \
    {CONFIG_DISPLAY_RESET_PIN, reset}, {CONFIG_BACKLIGHT_PIN, backlight}

// The STM32's ports have 16 pins.
enum { A = 0, B = 16, C = 32 };

// Arcade's reference design.
const Handheld usual_stm32_wiring = {(const ConfigPair[]){
    BUTTONS(A + 4, C + 9, B + 5, B + 2, C + 0, C + 1, C + 2),
    PANEL(160, 128, 0x80, 0x000603, 22),
    {CONFIG_DISPLAY_CLOCK_PIN, A + 5}, PANEL_PINS(A + 7, B + 12, B + 4, C + 12, B + 9),
    {CONFIG_SPEAKER_PIN, A + 8}, {CONFIG_POWER_PIN, A + 15}, {0, 0},
}, .crystal_megahertz = 8};

const Handheld meowbit_wiring = {(const ConfigPair[]){
    BUTTONS(A + 7, B + 2, A + 6, A + 5, B + 9, C + 3, C + 15),
    PANEL(160, 128, 0x40, 0x000603, 22),
    {CONFIG_DISPLAY_CLOCK_PIN, B + 13}, PANEL_PINS(B + 15, B + 12, A + 8, B + 10, B + 3),
    {CONFIG_SPEAKER_PIN, B + 8}, {CONFIG_SPEAKER_VOLUME, 255}, {0, 0},
}, .crystal_megahertz = 12};

const Handheld brainpad_wiring = {(const ConfigPair[]){
    BUTTONS(A + 15, C + 13, A + 5, B + 10, B + 1, B + 0, C + 10),
    PANEL(160, 128, 0x80, 0x000603, 22),
    {CONFIG_DISPLAY_CLOCK_PIN, B + 13}, PANEL_PINS(B + 15, B + 12, C + 5, C + 4, C + 7),
    {CONFIG_SPEAKER_PIN, A + 8}, {CONFIG_SPEAKER_VOLUME, 256}, {CONFIG_HEADPHONE_PIN, A + 4}, {CONFIG_BUZZER_PIN, A + 10},
    {CONFIG_SLEEP_SECONDS, 120}, {0, 0},
}, .crystal_megahertz = 8};

const Handheld retro_wiring = {(const ConfigPair[]){
    BUTTONS(A + 15, C + 9, B + 5, B + 2, C + 0, C + 1, C + 13),
    {CONFIG_DISPLAY_TYPE, DISPLAY_ILI9341}, PANEL(320, 240, 0x08, 0x0010ff, BUS_PARALLEL << BUS_KIND_SHIFT | 4),
    {CONFIG_DISPLAY_READ_PIN, C + 5}, PANEL_PINS(C + 2, B + 12, C + 3, B + 7, B + 9),
    {CONFIG_SPEAKER_PIN, A + 8}, {0, 0},
}, .crystal_megahertz = 8, .has_parallel_bus = true};

// The SAMD's have 32.
enum { PA = 0, PB = 32, BIT = FIRST_ACTIVE_HIGH_BIT, HIGH = FIRST_STICK_HIGH, LOW = FIRST_STICK_LOW };

#define BADGE(select)                                                                                       \
    PANEL(160, 128, 0x80, 0x012c2d, 24),                                                                    \
    {CONFIG_DISPLAY_CLOCK_PIN, PB + 13}, PANEL_PINS(PB + 15, select, PB + 5, PA + 0, PA + 1),               \
    {CONFIG_SHIFT_LATCH_PIN, PB + 0}, {CONFIG_SHIFT_CLOCK_PIN, PB + 31}, {CONFIG_SHIFT_DATA_PIN, PB + 30}, \
    {CONFIG_SPEAKER_PIN, PA + 2}, {CONFIG_AMPLIFIER_PIN, PA + 27}, {CONFIG_SPEAKER_VOLUME, 64}

const Handheld pybadge_wiring = {.configuration = (const ConfigPair[]){
    BUTTONS(BIT + 0, BIT + 3, BIT + 1, BIT + 2, BIT + 6, BIT + 7, BIT + 4), BADGE(PB + 7), {0, 0},
}};

const Handheld pygamer_wiring = {.configuration = (const ConfigPair[]){
    BUTTONS(LOW + PB + 7, HIGH + PB + 7, LOW + PB + 6, HIGH + PB + 6, BIT + 6, BIT + 7, BIT + 4), BADGE(PB + 12), {0, 0},
}};

// Its boot loader names no speaker's pin: sound always comes from the DAC's.
const Handheld itsybitsy_wiring = {.configuration = (const ConfigPair[]){
    BUTTONS(PA + 21, PA + 19, PA + 20, PA + 23, PA + 13, PA + 18, PA + 12),
    PANEL(160, 128, 0x90, 0x0e14ff, 24),
    {CONFIG_DISPLAY_CLOCK_PIN, PA + 1}, PANEL_PINS(PA + 0, PB + 8, PB + 9, PA + 4, PA + 6),
    {CONFIG_AMPLIFIER_PIN, PA + 7}, {CONFIG_SPEAKER_VOLUME, 512}, {0, 0},
}};
// clang-format on
