// A handheld's display. Its glass is mounted so that the boot loader's options give an upright picture in true colours.
#include "thumb/emulator/parts/handheld/parts.h"
#include "thumb/emulator/parts/st7735.h"

typedef struct Display {
    Machine *machine;
    St7735 *controller;
    uint32_t options;
    int select_pin, command_pin, reset_pin, backlight_pin;
    bool was_in_reset;
} Display;

static void follow_reset(void *context) {
    Display *display = context;
    bool is_in_reset = pin_output(display->machine, display->reset_pin) == DRIVE_LOW;
    if (is_in_reset || display->was_in_reset) reset_st7735(display->controller);
    display->was_in_reset = is_in_reset;
}

static void take_bytes(void *context, const uint8_t *sent, uint8_t *received, uint32_t size) {
    (void)received;
    Display *display = context;
    if (display->was_in_reset || pin_output(display->machine, display->select_pin) != DRIVE_LOW) return;
    Drive command_line = pin_output(display->machine, display->command_pin);
    if (command_line == DRIVE_NONE)
        stop_machine(display->machine, "the display's D/C line is not driven");
    else
        write_st7735(display->controller, command_line == DRIVE_HIGH, sent, size);
}

static void draw(void *context, Picture picture) {
    const Display *display = context;
    Glass glass = {.rows_are_reversed = display->options & MADCTL_MY,
                   .columns_are_reversed = display->options & MADCTL_MX,
                   .swaps_red_and_blue = display->options & MADCTL_BGR,
                   .inverts = display->options & OPTION_INVERT,
                   .light = backlight_level(display->machine, display->backlight_pin)};
    draw_st7735(display->controller, glass, picture);
}

void attach_handheld_display(Machine *machine) {
    enum { PANIC_TIME = 200 * MILLISECOND };
    bool is_large = wired_value(machine, CONFIG_DISPLAY_TYPE, DISPLAY_ST7735) == DISPLAY_ILI9341;
    bool is_parallel = wired_value(machine, CONFIG_DISPLAY_BUS, 0) >> BUS_KIND_SHIFT == BUS_PARALLEL;
    Display *display = NEW(machine_arena(machine), Display);
    *display = (Display){machine,
                         new_st7735(machine, is_large),
                         .options = (uint32_t)wired_value(machine, CONFIG_DISPLAY_OPTIONS, 0),
                         .select_pin = wired_pin(machine, CONFIG_DISPLAY_SELECT_PIN),
                         .command_pin = wired_pin(machine, CONFIG_DISPLAY_COMMAND_PIN),
                         .reset_pin = wired_pin(machine, CONFIG_DISPLAY_RESET_PIN),
                         .backlight_pin = wired_pin(machine, CONFIG_BACKLIGHT_PIN)};
    if (display->reset_pin >= 0) watch_pins(machine, 1ULL << display->reset_pin, follow_reset, display);
    add_spi_part(machine, (SpiPart){is_parallel ? PARALLEL_BUS : wired_pin(machine, CONFIG_DISPLAY_CLOCK_PIN),
                                    wired_pin(machine, CONFIG_DISPLAY_DATA_PIN), display, take_bytes});
    set_display(machine, (DisplayModel){SCREEN_WIDTH, SCREEN_HEIGHT, display, draw, PANIC_TIME});
}
