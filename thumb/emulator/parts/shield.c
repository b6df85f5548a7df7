// The shield's wiring: a shift register for the buttons and the panel's identity, and an ST7735 with a backlight.
#include "thumb/emulator/parts/shield.h"

#include <math.h>
#include <string.h>

#include "runtime/makecode/arcade/shield.h"
#include "thumb/emulator/parts/st7735.h"

// In the order of their bits in the shift register, from the lowest. On an add-on they leave the micro:bit's own
// buttons their names and keys.
static const struct {
    const char *name, *keys;
} button_names[][2] = {
    {{"left", KEY_LEFT "a"}, {"left", KEY_LEFT}},
    {{"up", KEY_UP "w"}, {"up", KEY_UP}},
    {{"down", KEY_DOWN "s"}, {"down", KEY_DOWN}},
    {{"right", KEY_RIGHT "d"}, {"right", KEY_RIGHT}},
    {{"A", " z"}, {"shield-A", "z"}},
    {{"B", "x\r\n"}, {"shield-B", "x\r\n"}},
    {{"menu", "m"}, {"menu", "m"}},
};

// What an input script can plug in. The first four are numbered like PanelKind.
static const char *const panel_names[] = {"none", "st7735", "ili9163c", "st7735-inverted", "jacdac", NULL};
enum { PANEL_NONE = 0, PANEL_JACDAC = 4 };

static const char *const mounting_names[] = {"usual", "turned", NULL};

typedef struct Shield Shield;

typedef struct ShieldButton {
    Shield *shield;
    uint32_t bit;
} ShieldButton;

struct Shield {
    Machine *machine;
    St7735 *controller;
    int panel;
    bool is_turned;  // the panel is mounted the other way up
    ShieldButton buttons[COUNT(button_names)];
    uint32_t pressed, shifting;
    bool clock_was_high, was_in_reset;
};

const uint64_t shield_pins = 1ULL << SHIELD_LATCH_PIN | 1ULL << SHIELD_SHIFT_CLOCK_PIN | 1ULL << SHIELD_SHIFT_DATA_PIN |
                             1ULL << SHIELD_CLOCK_PIN | 1ULL << SHIELD_DATA_PIN | 1ULL << SHIELD_COMMAND_PIN |
                             1ULL << SHIELD_RESET_PIN | 1ULL << SHIELD_BACKLIGHT_PIN;

static uint32_t parallel_inputs(const Shield *shield) {
    uint32_t released = ~shield->pressed & ((1 << SHIELD_BUTTON_BITS) - 1);
    return released << SHIELD_BUTTON_SHIFT | (uint32_t)shield->panel << SHIELD_PANEL_SHIFT |
           (shield->is_turned ? 0 : SHIELD_ROWS_REVERSED);
}

// A 74HC165 loads while its latch is low, and shifts when its clock rises.
static void follow_shift_register(void *context) {
    Shield *shield = context;
    bool clock_is_high = pin_output(shield->machine, SHIELD_SHIFT_CLOCK_PIN) == DRIVE_HIGH;
    if (pin_output(shield->machine, SHIELD_LATCH_PIN) == DRIVE_LOW)
        shield->shifting = parallel_inputs(shield);
    else if (clock_is_high && !shield->clock_was_high)
        shield->shifting <<= 1;
    shield->clock_was_high = clock_is_high;
    Drive data = shield->panel == PANEL_JACDAC || shield->shifting >> (SHIELD_BITS - 1) & 1 ? DRIVE_HIGH : DRIVE_LOW;
    drive_pin(shield->machine, SHIELD_SHIFT_DATA_PIN, shield->panel == PANEL_NONE ? DRIVE_NONE : data);
}

static void follow_reset(void *context) {
    Shield *shield = context;
    bool is_in_reset = pin_output(shield->machine, SHIELD_RESET_PIN) == DRIVE_LOW;
    if (is_in_reset || shield->was_in_reset) reset_st7735(shield->controller);
    shield->was_in_reset = is_in_reset;
}

static void take_spi(void *context, const uint8_t *sent, uint8_t *received, uint32_t size) {
    (void)received;
    Shield *shield = context;
    Drive command_line = pin_output(shield->machine, SHIELD_COMMAND_PIN);
    if (command_line == DRIVE_NONE)
        stop_machine(shield->machine,
                     "the display's D/C line is not driven; P0.10 is an NFC pin until the UICR frees it");
    else if (!shield->was_in_reset)
        write_st7735(shield->controller, command_line == DRIVE_HIGH, sent, size);
}

// As the eye sees it, from 0 to 1.
static double backlight(const Shield *shield) {
    Wave wave = pin_wave(shield->machine, SHIELD_BACKLIGHT_PIN);
    if (wave.period != 0) return sqrt((double)wave.high / (double)wave.period);
    return pin_output(shield->machine, SHIELD_BACKLIGHT_PIN) == DRIVE_HIGH;
}

// An ILI9163C's glass has its blue where an ST7735's has red.
static void draw(void *context, Picture picture) {
    const Shield *shield = context;
    double light = st7735_is_showing(shield->controller) && shield->panel != PANEL_NONE ? backlight(shield) : 0;
    uint8_t *pixel = picture.rgb;
    for (int y = 0; y < picture.height; y++) {
        for (int x = 0; x < picture.width; x++, pixel += 3) {
            int row = shield->is_turned ? x : SCREEN_WIDTH - 1 - x,
                column = shield->is_turned ? PANEL_HEIGHT - 1 - y : y;
            st7735_pixel(shield->controller, row, column, pixel);
            if (shield->panel == PANEL_ILI9163C) memcpy(pixel, (uint8_t[]){pixel[2], pixel[1], pixel[0]}, 3);
            for (uint8_t *channel = pixel; channel < pixel + 3; channel++) {
                uint8_t level = (uint8_t)(*channel << 2 | *channel >> 4);
                *channel = (uint8_t)(light * (shield->panel == PANEL_INVERTED_ST7735 ? 255 - level : level));
            }
        }
    }
}

static void set_button(void *context, bool is_pressed) {
    ShieldButton *button = context;
    Shield *shield = button->shield;
    shield->pressed = is_pressed ? shield->pressed | button->bit : shield->pressed & ~button->bit;
}

static void choose_panel(void *context, const InputArgument *arguments) {
    ((Shield *)context)->panel = (int)arguments[0].number;
}

static void choose_mounting(void *context, const InputArgument *arguments) {
    ((Shield *)context)->is_turned = arguments[0].number != 0;
}

static const InputCommand commands[] = {
    {"panel", choose_panel, {{.kind = INPUT_CHOICE, .choices = panel_names}}},
    {"mounting", choose_mounting, {{.kind = INPUT_CHOICE, .choices = mounting_names}}},
};

// Arcade's picture leaves out the status bar.
void attach_shield(Machine *machine, bool is_add_on) {
    Shield *shield = NEW(machine_arena(machine), Shield);
    *shield = (Shield){.machine = machine, .controller = new_st7735(machine), .panel = PANEL_ST7735};
    for (int index = 0; index < COUNT(button_names); index++) {
        shield->buttons[index] = (ShieldButton){shield, 1U << index};
        add_button(machine, (ButtonModel){button_names[index][is_add_on].name, button_names[index][is_add_on].keys,
                                          &shield->buttons[index], set_button});
    }
    watch_pins(machine, 1ULL << SHIELD_LATCH_PIN | 1ULL << SHIELD_SHIFT_CLOCK_PIN, follow_shift_register, shield);
    watch_pins(machine, 1ULL << SHIELD_RESET_PIN, follow_reset, shield);
    add_spi_part(machine, (SpiPart){SHIELD_CLOCK_PIN, SHIELD_DATA_PIN, shield, take_spi});
    add_input_commands(machine, commands, COUNT(commands), shield);
    set_display(machine, (DisplayModel){SCREEN_WIDTH, is_add_on ? PANEL_HEIGHT : SCREEN_HEIGHT, shield, .draw = draw});
}
