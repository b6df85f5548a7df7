// The edge connector: the trace of its pins and buses, and what an input script connects to them.
#include <stdio.h>
#include <string.h>

#include "thumb/emulator/parts/microbit/parts.h"

// A WS2812 reads a pulse longer than this as a 1, and shows what it has read after a pause.
enum { STRIP_ONE_TIME = 550, STRIP_LATCH_TIME = 50 * MICROSECOND };
enum { STATE_SIZE = 64, REPLY_LIMIT = 4096, LARGEST_READING = 1023, LAST_I2C_ADDRESS = 127 };

const char *const edge_pin_names[EDGE_PIN_COUNT + 1] = {"P0",  "P1",  "P2",  "P3",  "P4",  "P5",  "P6",
                                                        "P7",  "P8",  "P9",  "P10", "P11", "P12", "P13",
                                                        "P14", "P15", "P16", "",    "",    "P19", "P20"};

static const char *const drive_names[] = {[DRIVE_NONE] = "open", [DRIVE_LOW] = "low", [DRIVE_HIGH] = "high", NULL};

typedef struct EdgePin {
    Machine *machine;
    const Leds *leds;
    const char *name;
    int pin;
    char traced[STATE_SIZE];
    double voltage;

    Alarm *latch;  // NULL unless a light strip is connected
    Nanoseconds rose;
    LIST(uint8_t) colours;
    int bit_count;
} EdgePin;

// A part that answers with the given bytes, and then with zeros.
typedef struct Device {
    Machine *machine;
    int address;
    InputArgument reply;
    int replied;
    bool was_read;
    LIST(uint8_t) traffic;
} Device;

typedef struct Edge {
    Machine *machine;
    Chip *chip;
    EdgePin pins[EDGE_PIN_COUNT];
    Device spi;
} Edge;

// Light strips.

static void take_strip_pulse(EdgePin *pin, Nanoseconds high) {
    if (pin->bit_count++ % 8 == 0) PUSH(pin->machine->arena, pin->colours, 0);
    LAST(pin->colours) = (uint8_t)(LAST(pin->colours) << 1 | (high > STRIP_ONE_TIME));
}

static void latch_strip(void *context) {
    EdgePin *pin = context;
    if (pin->bit_count >= 8)
        trace_event(pin->machine, "%s strip %s", pin->name,
                    hex_text(pin->machine, pin->colours.items, pin->bit_count / 8));
    pin->colours.count = pin->bit_count = 0;
}

static void follow_strip(EdgePin *pin) {
    Nanoseconds now = machine_time(pin->machine);
    bool is_high = pin_output(pin->machine, pin->pin) == DRIVE_HIGH;
    if (!is_high && pin->rose) {
        take_strip_pulse(pin, now - pin->rose);
        set_alarm(pin->latch, now + STRIP_LATCH_TIME);
    }
    pin->rose = is_high ? now : 0;
}

static void follow_pulses(void *context, Pulses pulses) {
    EdgePin *pin = context;
    if (pulses.pin != pin->pin) return;
    for (int i = 0; i < pulses.count; i++)
        if (pulses.highs[i]) take_strip_pulse(pin, pulses.highs[i]);
    set_alarm(pin->latch, machine_time(pin->machine) + pulses.step * pulses.count + STRIP_LATCH_TIME);
}

// Pins.

static void follow_pin(void *context) {
    EdgePin *pin = context;
    Machine *machine = pin->machine;
    if (machine->is_panicking || (are_leds_driven(pin->leds) && is_led_column(pin->leds, pin->pin))) return;
    if (pin->latch) {
        follow_strip(pin);
        return;
    }
    Wave wave = pin_wave(machine, pin->pin);
    char state[STATE_SIZE];
    if (wave.period && !wave.varies)
        snprintf(state, sizeof state, "pwm %.0f of %.0f us", (double)wave.high / MICROSECOND,
                 (double)wave.period / MICROSECOND);
    else
        snprintf(state, sizeof state, "%s", wave.varies ? "samples" : drive_names[pin_output(machine, pin->pin)]);
    if (strcmp(state, pin->traced) != 0) trace_event(machine, "%s %s", pin->name, state);
    memcpy(pin->traced, state, sizeof state);
}

static EdgePin *named_pin(void *edge, const InputArgument *arguments) {
    return &((Edge *)edge)->pins[(int)arguments[0].number];
}

static double pin_voltage(void *context, int number, Nanoseconds time) {
    (void)number, (void)time;
    return ((EdgePin *)context)->voltage;
}

static void set_voltage(void *edge, const InputArgument *arguments) {
    EdgePin *pin = named_pin(edge, arguments);
    pin->voltage = (arguments[1].number + 0.5) / (LARGEST_READING + 1);
    set_analog_source(((Edge *)edge)->chip, pin->pin, (AnalogSource){pin_voltage, pin});
    drive_pin(pin->machine, pin->pin, pin->voltage > 0.5 ? DRIVE_HIGH : DRIVE_LOW);
}

static void set_level(void *edge, const InputArgument *arguments) {
    EdgePin *pin = named_pin(edge, arguments);
    set_analog_source(((Edge *)edge)->chip, pin->pin, (AnalogSource){0});
    drive_pin(pin->machine, pin->pin, (Drive)arguments[1].number);
}

static void connect_strip(void *edge, const InputArgument *arguments) {
    EdgePin *pin = named_pin(edge, arguments);
    if (pin->latch) return;
    pin->latch = new_alarm(pin->machine, latch_strip, pin);
    watch_pulses(pin->machine, follow_pulses, pin);
}

// Buses.

static uint8_t next_reply(Device *device) {
    return device->replied < device->reply.size ? device->reply.bytes[device->replied++] : 0;
}

static void write_device(void *context, int index, uint8_t byte) {
    (void)index;
    Device *device = context;
    PUSH(device->machine->arena, device->traffic, byte);
}

static uint8_t read_device(void *context, int index) {
    Device *device = context;
    device->was_read = true;
    write_device(device, index, next_reply(device));
    return LAST(device->traffic);
}

static void stop_device(void *context) {
    Device *device = context;
    trace_event(device->machine, "i2c %d %s %s", device->address, device->was_read ? "read" : "write",
                hex_text(device->machine, device->traffic.items, device->traffic.count));
    device->traffic.count = 0;
    device->was_read = false;
}

static void connect_i2c(void *context, const InputArgument *arguments) {
    Edge *edge = context;
    Device *device = NEW(edge->machine->arena, Device);
    *device = (Device){edge->machine, (int)arguments[0].number, .reply = arguments[1]};
    add_i2c_part(edge->machine,
                 (I2cPart){edge->pins[EDGE_SCL].pin, device->address, device, write_device, read_device, stop_device});
}

static void exchange_spi(void *context, const uint8_t *sent, uint8_t *received, uint32_t size) {
    Device *device = context;
    for (uint32_t i = 0; i < size; i++) received[i] = next_reply(device);
    trace_event(device->machine, "spi %s", hex_text(device->machine, sent, size));
}

static void set_spi_reply(void *context, const InputArgument *arguments) {
    Edge *edge = context;
    edge->spi = (Device){edge->machine, .reply = arguments[0]};
}

static const InputCommand commands[] = {
    {"pin", set_level, {{INPUT_CHOICE, .choices = edge_pin_names}, {INPUT_CHOICE, .choices = drive_names}}},
    {"analog", set_voltage, {{INPUT_CHOICE, .choices = edge_pin_names}, {INPUT_NUMBER, .most = LARGEST_READING}}},
    {"strip", connect_strip, {{INPUT_CHOICE, .choices = edge_pin_names}}},
    {"i2c", connect_i2c, {{INPUT_NUMBER, .most = LAST_I2C_ADDRESS}, {INPUT_HEX, .most = REPLY_LIMIT}}},
    {"spi", set_spi_reply, {{INPUT_HEX, .most = REPLY_LIMIT}}},
};

void attach_edge(Machine *machine, Chip *chip, const Leds *leds, uint64_t taken_pins) {
    Edge *edge = NEW(machine->arena, Edge);
    *edge = (Edge){machine, chip, .spi.machine = machine};
    for (int i = 0; i < EDGE_PIN_COUNT; i++) {
        EdgePin *pin = &edge->pins[i];
        *pin = (EdgePin){machine, leds, edge_pin_names[i], chip_wiring(chip)->edge[i], .traced = "open"};
        if (pin->pin != NOT_WIRED && is_traced(machine))
            watch_pins(machine, 1ULL << pin->pin & ~taken_pins, follow_pin, pin);
    }
    pull_pin_up(machine, edge->pins[EDGE_SCL].pin);
    pull_pin_up(machine, edge->pins[EDGE_SDA].pin);
    if (!(taken_pins >> edge->pins[EDGE_SCK].pin & 1))
        add_spi_part(machine, (SpiPart){ANY_PIN, ANY_PIN, &edge->spi, exchange_spi});
    add_input_commands(machine, commands, COUNT(commands), edge);
    attach_timed_parts(machine, chip);
}
