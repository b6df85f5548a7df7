// The shield's wiring: a shift register for the buttons and the panel's identity, and an ST7735 with a backlight.
#include "thumb/emulator/parts/shield.h"

#include "runtime/makecode/arcade/shield.h"
#include "thumb/emulator/parts/arcade_buttons.h"
#include "thumb/emulator/parts/st7735.h"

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
    ShieldButton buttons[COUNT(arcade_buttons)];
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

// An ILI9163C's glass has its blue where an ST7735's has red.
static void draw(void *context, Picture picture) {
    const Shield *shield = context;
    Glass glass = {.rows_are_reversed = !shield->is_turned,
                   .columns_are_reversed = shield->is_turned,
                   .swaps_red_and_blue = shield->panel == PANEL_ILI9163C,
                   .inverts = shield->panel == PANEL_INVERTED_ST7735,
                   .light = shield->panel == PANEL_NONE ? 0 : backlight_level(shield->machine, SHIELD_BACKLIGHT_PIN)};
    draw_st7735(shield->controller, glass, picture);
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
    *shield = (Shield){.machine = machine, .controller = new_st7735(machine, false), .panel = PANEL_ST7735};
    for (int index = 0; index < COUNT(arcade_buttons); index++) {
        shield->buttons[index] = (ShieldButton){shield, 1U << index};
        add_button(machine, (ButtonModel){is_add_on ? arcade_buttons[index].add_on_name : arcade_buttons[index].name,
                                          is_add_on ? arcade_buttons[index].add_on_keys : arcade_buttons[index].keys,
                                          &shield->buttons[index], set_button});
    }
    watch_pins(machine, 1ULL << SHIELD_LATCH_PIN | 1ULL << SHIELD_SHIFT_CLOCK_PIN, follow_shift_register, shield);
    watch_pins(machine, 1ULL << SHIELD_RESET_PIN, follow_reset, shield);
    add_spi_part(machine, (SpiPart){SHIELD_CLOCK_PIN, SHIELD_DATA_PIN, shield, take_spi});
    add_input_commands(machine, commands, COUNT(commands), shield);
    set_display(machine, (DisplayModel){SCREEN_WIDTH, is_add_on ? PANEL_HEIGHT : SCREEN_HEIGHT, shield, .draw = draw});
}
