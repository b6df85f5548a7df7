// The buttons, the touch pads, the USB serial port and the thermometer.
#include "thumb/emulator/parts/microbit/parts.h"

enum { SERIAL_LIMIT = 65536 };

// Pressing one connects its pin to the ground. A pad has only a weak resistor to lift it again.
typedef struct Switch {
    Machine *machine;
    int pin;
    bool is_pad;
} Switch;

static void set_switch(void *context, bool is_pressed) {
    const Switch *part = context;
    drive_pin(part->machine, part->pin, is_pressed ? DRIVE_LOW : part->is_pad ? DRIVE_NONE : DRIVE_HIGH);
}

static void add_switch(Machine *machine, const char *name, const char *keys, int pin, bool is_pad) {
    if (pin == NOT_WIRED) return;
    Switch *part = NEW(machine->arena, Switch);
    *part = (Switch){machine, pin, is_pad};
    pull_pin_up(machine, pin);
    set_switch(part, false);
    add_button(machine, (ButtonModel){name, keys, part, set_switch});
}

static void type_text(void *context, const InputArgument *arguments) {
    send_to_uart(context, arguments[0].bytes, arguments[0].size);
}

static void set_temperature(void *context, const InputArgument *arguments) {
    set_die_temperature(context, arguments[0].number);
}

static const InputCommand commands[] = {
    {"serial bytes", type_text, {{INPUT_HEX, .least = 1, .most = SERIAL_LIMIT}}},
    {"serial", type_text, {{INPUT_TEXT, .least = 1, .most = SERIAL_LIMIT}}},
    {"temperature", set_temperature, {{INPUT_NUMBER, .least = -40, .most = 105}}},
};

void attach_controls(Machine *machine, Chip *chip) {
    const MicrobitWiring *wiring = chip_wiring(chip);
    add_switch(machine, "A", "a ", wiring->edge[EDGE_BUTTON_A], false);
    add_switch(machine, "B", "b ", wiring->edge[EDGE_BUTTON_B], false);
    add_switch(machine, "logo", "l", wiring->logo, true);
    add_switch(machine, "P0", "0", wiring->edge[0], true);
    add_switch(machine, "P1", "1", wiring->edge[1], true);
    add_switch(machine, "P2", "2", wiring->edge[2], true);
    add_input_commands(machine, commands, COUNT(commands), chip);
}
