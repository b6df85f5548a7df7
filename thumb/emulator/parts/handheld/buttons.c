// A handheld's buttons: switches to ground, the inputs of a 74HC165, or the directions of an analog stick.
#include "thumb/emulator/parts/arcade_buttons.h"
#include "thumb/emulator/parts/handheld/parts.h"

enum { REGISTER_BITS = 8 };

typedef struct Buttons Buttons;

typedef struct Button {
    Buttons *all;
    int wire;  // the value of its key
} Button;

struct Buttons {
    Machine *machine;
    Button each[COUNT(arcade_buttons)];
    int latch_pin, clock_pin, data_pin;
    uint32_t inputs, shifting;
    bool clock_was_high;
};

static void follow_shift_register(void *context) {
    Buttons *buttons = context;
    bool clock_is_high = pin_output(buttons->machine, buttons->clock_pin) == DRIVE_HIGH;
    if (pin_output(buttons->machine, buttons->latch_pin) == DRIVE_LOW)
        buttons->shifting = buttons->inputs;
    else if (clock_is_high && !buttons->clock_was_high)
        buttons->shifting <<= 1;
    buttons->clock_was_high = clock_is_high;
    drive_pin(buttons->machine, buttons->data_pin,
              buttons->shifting >> (REGISTER_BITS - 1) & 1 ? DRIVE_HIGH : DRIVE_LOW);
}

static void set_button(void *context, bool is_pressed) {
    const Button *button = context;
    Buttons *all = button->all;
    if (button->wire >= FIRST_STICK_LOW) {
        set_pin_voltage(all->machine, button->wire - FIRST_STICK_LOW, is_pressed ? 0 : 0.5);
    } else if (button->wire >= FIRST_STICK_HIGH) {
        set_pin_voltage(all->machine, button->wire - FIRST_STICK_HIGH, is_pressed ? 1 : 0.5);
    } else if (button->wire >= FIRST_ACTIVE_HIGH_BIT) {
        uint32_t bit = 1U << (button->wire - FIRST_ACTIVE_HIGH_BIT);
        all->inputs = is_pressed ? all->inputs | bit : all->inputs & ~bit;
    } else {
        drive_pin(all->machine, button->wire, is_pressed ? DRIVE_LOW : DRIVE_NONE);
    }
}

void attach_handheld_buttons(Machine *machine) {
    Buttons *buttons = NEW(machine_arena(machine), Buttons);
    *buttons = (Buttons){machine, .latch_pin = wired_pin(machine, CONFIG_SHIFT_LATCH_PIN),
                         .clock_pin = wired_pin(machine, CONFIG_SHIFT_CLOCK_PIN),
                         .data_pin = wired_pin(machine, CONFIG_SHIFT_DATA_PIN)};
    for (int i = 0; i < COUNT(arcade_buttons); i++) {
        Button *button = &buttons->each[i];
        *button = (Button){buttons, wired_pin(machine, arcade_buttons[i].key)};
        set_button(button, false);
        add_button(machine, (ButtonModel){arcade_buttons[i].name, arcade_buttons[i].keys, button, set_button});
    }
    if (buttons->latch_pin != UNWIRED)
        watch_pins(machine, 1ULL << buttons->latch_pin | 1ULL << buttons->clock_pin, follow_shift_register, buttons);
}
