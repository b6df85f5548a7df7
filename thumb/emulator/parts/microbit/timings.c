// Parts that speak on one pin in timed pulses: any train that a script gives, an infrared receiver and a DHT11.
//
// A train is a list of times in microseconds. The pin changes its level after each, and then rests.
#include <math.h>

#include "thumb/emulator/parts/microbit/parts.h"

enum { LONGEST_MICROS = 1000000000 };

typedef struct Train {
    const double *micros;
    int count;
    bool starts_high, rests_high;
} Train;

typedef LIST(double) Times;

typedef struct TimedPin {
    Machine *machine;
    int pin;
    Alarm *next_edge;  // NULL until a part is connected
    Train train;
    int played;
    Nanoseconds edge_time;

    Train reply;  // played when the program has held the pin low for `request_time`, and lets it go
    Nanoseconds request_time, held_since;
    bool is_held;
} TimedPin;

// Each time counts from when the last edge was due, so that lateness does not add up.
static void play_edge(void *context) {
    TimedPin *pin = context;
    const Train *train = &pin->train;
    bool is_over = pin->played == train->count;
    bool is_high = is_over ? train->rests_high : train->starts_high != pin->played % 2;
    drive_pin(pin->machine, pin->pin, is_high ? DRIVE_HIGH : DRIVE_LOW);
    if (is_over) return;
    pin->edge_time += (Nanoseconds)(train->micros[pin->played++] * MICROSECOND);
    set_alarm(pin->next_edge, pin->edge_time);
}

static void play(TimedPin *pin, Train train) {
    pin->train = train;
    pin->played = 0;
    pin->edge_time = machine_time(pin->machine);
    play_edge(pin);
}

static void follow_request(void *context) {
    TimedPin *pin = context;
    bool is_held = pin_output(pin->machine, pin->pin) == DRIVE_LOW;
    if (is_held == pin->is_held) return;
    pin->is_held = is_held;
    Nanoseconds now = machine_time(pin->machine);
    if (is_held)
        pin->held_since = now;
    else if (pin->reply.count && now - pin->held_since >= pin->request_time)
        play(pin, pin->reply);
}

static TimedPin *connect(void *pins, const InputArgument *arguments) {
    TimedPin *pin = (TimedPin *)pins + (int)arguments[0].number;
    if (pin->next_edge) return pin;
    pin->next_edge = new_alarm(pin->machine, play_edge, pin);
    watch_pins(pin->machine, 1ULL << pin->pin, follow_request, pin);
    follow_request(pin);
    return pin;
}

static void set_reply(TimedPin *pin, double request_micros, const double *micros, int count) {
    pin->request_time = (Nanoseconds)(request_micros * MICROSECOND);
    pin->reply = (Train){micros, count, .starts_high = true, .rests_high = true};
    if (pin->played == pin->train.count) drive_pin(pin->machine, pin->pin, DRIVE_HIGH);
}

static void give_pulses(void *pins, const InputArgument *arguments) {
    bool starts_high = arguments[1].number != 0;
    play(connect(pins, arguments), (Train){arguments[2].numbers, arguments[2].size, starts_high, !starts_high});
}

static void give_reply(void *pins, const InputArgument *arguments) {
    set_reply(connect(pins, arguments), arguments[1].number, arguments[2].numbers, arguments[2].size);
}

static void add_pair(const TimedPin *pin, Times *times, double first, double second) {
    PUSH(pin->machine->arena, *times, first);
    PUSH(pin->machine->arena, *times, second);
}

// A frame of the NEC protocol, as a receiver gives it: low while the remote's light is on. Bytes go lowest bit first,
// each followed by its inverse, except in an address of 16 bits.
static void send_infrared(void *pins, const InputArgument *arguments) {
    const double UNIT = 562.5;
    TimedPin *pin = connect(pins, arguments);
    uint32_t address = (uint32_t)arguments[1].number, command = (uint32_t)arguments[2].number;
    if (address <= UINT8_MAX) address |= (~address & UINT8_MAX) << 8;
    uint32_t frame = address | command << 16 | ~command << 24;
    Times times = {0};
    add_pair(pin, &times, 16 * UNIT, 8 * UNIT);
    for (int bit = 0; bit < 32; bit++) add_pair(pin, &times, UNIT, frame >> bit & 1 ? 3 * UNIT : UNIT);
    PUSH(pin->machine->arena, times, UNIT);
    play(pin, (Train){times.items, times.count, .starts_high = false, .rests_high = true});
}

// The times are the data sheet's. The bytes are the humidity and the temperature, each whole and then in tenths, and
// their sum, highest bit first.
static void connect_dht11(void *pins, const InputArgument *arguments) {
    enum { REQUEST = 18000, DELAY = 30, GREETING = 80, GAP = 50, ZERO = 27, ONE = 70 };
    TimedPin *pin = connect(pins, arguments);
    long humidity = lround(10 * arguments[1].number), celsius = lround(10 * arguments[2].number);
    uint8_t bytes[5] = {humidity / 10, humidity % 10, celsius / 10, celsius % 10};
    bytes[4] = bytes[0] + bytes[1] + bytes[2] + bytes[3];
    Times times = {0};
    add_pair(pin, &times, DELAY, GREETING);
    add_pair(pin, &times, GREETING, GAP);
    for (int bit = 0; bit < 8 * COUNT(bytes); bit++)
        add_pair(pin, &times, bytes[bit / 8] << bit % 8 & 0x80 ? ONE : ZERO, GAP);
    set_reply(pin, REQUEST, times.items, times.count);
}

static const char *const level_names[] = {"low", "high", NULL};

#define PIN \
    { INPUT_CHOICE, .choices = edge_pin_names }
#define TIMES \
    { INPUT_NUMBERS, .most = LONGEST_MICROS }

static const InputCommand commands[] = {
    {"pulses", give_pulses, {PIN, {INPUT_CHOICE, .choices = level_names}, TIMES}},
    {"reply", give_reply, {PIN, {INPUT_NUMBER, .most = LONGEST_MICROS}, TIMES}},
    {"infrared", send_infrared, {PIN, {INPUT_NUMBER, .most = UINT16_MAX}, {INPUT_NUMBER, .most = UINT8_MAX}}},
    {"dht11", connect_dht11, {PIN, {INPUT_NUMBER, .most = 100}, {INPUT_NUMBER, .most = 60}}},
};

void attach_timed_parts(Machine *machine, const Chip *chip) {
    TimedPin *pins = NEW_ARRAY(machine->arena, TimedPin, EDGE_PIN_COUNT);
    for (int i = 0; i < EDGE_PIN_COUNT; i++) pins[i] = (TimedPin){machine, .pin = chip_wiring(chip)->edge[i]};
    add_input_commands(machine, commands, COUNT(commands), pins);
}
