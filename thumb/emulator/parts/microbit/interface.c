// The interface chip: the reset button, the supply, and on a v2 the I2C commands of DAPLink, its firmware.
// The model is of a v2.21, whose interface chip is an nRF52820.
#include <string.h>

#include "runtime/makecode/microbit/interface_protocol.h"
#include "thumb/emulator/parts/microbit/parts.h"

enum { BOARD_VERSION = 0x9906, PROTOCOL_VERSION = 2, DAPLINK_VERSION = 257 };

// It tells of a long press a moment after it has let the other chip start.
static const Nanoseconds LONG_PRESS_TIME = 2400ULL * MILLISECOND;
enum { EVENT_DELAY = 20 * MILLISECOND, REPLY_DELAY = 200 * MICROSECOND };

enum { MESSAGE_LIMIT = 1024 + STORAGE_HEADER_BYTES };

struct InterruptLine {
    Machine *machine;
    int pin;
    uint32_t users;  // a bit for each that pulls
};

typedef struct Interface Interface;

// One of its two I2C addresses.
typedef struct Port {
    Interface *interface;
    int address;
} Port;

struct Interface {
    Machine *machine;
    Chip *chip;
    InterruptLine line;
    Port ports[2];
    Storage *storage;
    Nanoseconds reset_pressed;  // NEVER while the button is up
    Alarm *reply_due;
    uint8_t request[MESSAGE_LIMIT], reply[MESSAGE_LIMIT];
    int request_size;
    bool has_reply, is_reply_taken;
};

void pull_line(InterruptLine *line, LineUser user, bool pulls) {
    line->users = (line->users & ~(1U << user)) | (uint32_t)pulls << user;
    drive_pin(line->machine, line->pin, line->users ? DRIVE_LOW : DRIVE_NONE);
}

static void offer_reply(void *context) {
    Interface *interface = context;
    interface->has_reply = true;
    pull_line(&interface->line, LINE_INTERFACE, true);
}

static void withdraw_reply(Interface *interface) {
    interface->has_reply = interface->is_reply_taken = false;
    pull_line(&interface->line, LINE_INTERFACE, false);
}

static void answer_command(Interface *interface) {
    static const uint16_t versions[] = {[PROPERTY_BOARD_VERSION] = BOARD_VERSION,
                                        [PROPERTY_PROTOCOL_VERSION] = PROTOCOL_VERSION,
                                        [PROPERTY_DAPLINK_VERSION] = DAPLINK_VERSION};
    uint8_t command = interface->request[0], property = interface->request[1], value = interface->request[3];
    bool powers_down = property == PROPERTY_POWER_MODE && value == POWER_MODE_DOWN;
    if (command == INTERFACE_READ && property && property < COUNT(versions)) {
        uint16_t version = versions[property];
        memcpy(interface->reply, (uint8_t[]){INTERFACE_READ_REPLY, property, 2, version & 0xff, version >> 8}, 5);
    } else if (command == INTERFACE_WRITE && (powers_down || property == PROPERTY_LED_WHILE_ASLEEP)) {
        trace_event(interface->machine, powers_down ? "interface off" : value ? "power LED on" : "power LED off");
        memcpy(interface->reply, (uint8_t[]){INTERFACE_WRITE_REPLY, property}, 2);
    } else {
        memcpy(interface->reply, (uint8_t[]){INTERFACE_ERROR, INTERFACE_UNKNOWN_PROPERTY}, 2);
    }
}

static void write_port(void *context, int index, uint8_t byte) {
    Interface *interface = ((Port *)context)->interface;
    if (index < MESSAGE_LIMIT) interface->request[interface->request_size++] = byte;
}

static uint8_t read_port(void *context, int index) {
    Interface *interface = ((Port *)context)->interface;
    if (index == 0) interface->is_reply_taken = interface->has_reply;
    if (interface->is_reply_taken) return index < MESSAGE_LIMIT ? interface->reply[index] : 0;
    return index == 0 ? INTERFACE_ERROR : index == 1 ? INTERFACE_BUSY : 0;
}

static void end_transfer(void *context) {
    const Port *port = context;
    Interface *interface = port->interface;
    int size = interface->request_size;
    interface->request_size = 0;
    if (interface->is_reply_taken) withdraw_reply(interface);
    if (size == 0 || interface->request[0] == INTERFACE_NOP) return;
    withdraw_reply(interface);
    memset(interface->reply, 0, MESSAGE_LIMIT);
    Nanoseconds delay = REPLY_DELAY;
    if (port->address == INTERFACE_ADDRESS)
        answer_command(interface);
    else
        delay += answer_storage_command(interface->storage, interface->request, size, interface->reply);
    set_alarm(interface->reply_due, machine_time(interface->machine) + delay);
}

static void set_reset_button(void *context, bool is_pressed) {
    Interface *interface = context;
    Nanoseconds now = machine_time(interface->machine), pressed = interface->reset_pressed;
    if (is_pressed == (pressed != NEVER)) return;
    interface->reset_pressed = is_pressed ? now : NEVER;
    hold_in_reset(interface->chip, is_pressed);
    if (is_pressed || now - pressed < LONG_PRESS_TIME || !interface->reply_due) return;
    memcpy(interface->reply, (uint8_t[]){INTERFACE_READ_REPLY, PROPERTY_USER_EVENT, 1, USER_EVENT_LONG_PRESS}, 4);
    set_alarm(interface->reply_due, now + EVENT_DELAY);
}

static void interrupt_supply(void *context, const InputArgument *arguments) {
    (void)arguments;
    Interface *interface = context;
    cut_power(interface->chip);
    if (!interface->reply_due) return;
    interface->request_size = 0;
    cancel_alarm(interface->reply_due);
    withdraw_reply(interface);
    cut_storage_power(interface->storage);
}

static const InputCommand commands[] = {{"power cut", interrupt_supply, {{.kind = INPUT_END}}}};

InterruptLine *attach_interface(Machine *machine, Chip *chip) {
    const MicrobitWiring *wiring = chip_wiring(chip);
    Interface *interface = NEW(machine->arena, Interface);
    *interface = (Interface){machine, chip, {machine, wiring->sensors_ready[0], 0}, .reset_pressed = NEVER};
    add_button(machine, (ButtonModel){"reset", "", interface, set_reset_button});
    add_input_commands(machine, commands, COUNT(commands), interface);
    if (wiring->speaker == NOT_WIRED) return NULL;
    interface->reply_due = new_alarm(machine, offer_reply, interface);
    interface->storage = attach_storage(machine);
    for (int i = 0; i < COUNT(interface->ports); i++) {
        Port *port = &interface->ports[i];
        *port = (Port){interface, i ? STORAGE_ADDRESS : INTERFACE_ADDRESS};
        add_i2c_part(machine,
                     (I2cPart){wiring->sensor_clock, port->address, port, write_port, read_port, end_transfer});
    }
    return &interface->line;
}
