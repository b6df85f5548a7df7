// What a board's radio hears, from its peer or from an input script, and the trace of what it sends.
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/makecode/microbit/radio_frame.h"
#include "thumb/emulator/parts/microbit/parts.h"

// The payload of MakeCode's radio package: a kind, the sender's time and serial number, and then what was sent.
enum { KIND_INTEGER, KIND_INTEGER_VALUE, KIND_STRING, KIND_BUFFER, KIND_DOUBLE, KIND_DOUBLE_VALUE, KIND_COUNT };
enum { CONTENT_START = 9, CONTENT_LIMIT = 19, NAME_LIMIT = 8, PAYLOAD_LIMIT = 29 };

static const struct {
    const char *name;
    int number_size;
    bool has_bytes;  // after the number and a byte for their count
} kinds[KIND_COUNT] = {
    [KIND_INTEGER] = {"number", sizeof(int32_t), false},
    [KIND_INTEGER_VALUE] = {"value", sizeof(int32_t), true},
    [KIND_STRING] = {"string", 0, true},
    [KIND_BUFFER] = {"buffer", 0, true},
    [KIND_DOUBLE] = {"number", sizeof(double), false},
    [KIND_DOUBLE_VALUE] = {"value", sizeof(double), true},
};

enum { PATH_LOSS_DECIBELS = 60 };

// A script's packet is repeated a few times, in case the board is sending just then.
enum { SCRIPT_TRIES = 5, SCRIPT_GAP = 500 * MICROSECOND };

typedef struct Arrival {
    struct Arrival *next;
    Nanoseconds time;
    int tries;  // 0 for the peer's
    RadioPacket packet;
} Arrival;

struct Air {
    Machine *machine;
    Chip *chip;
    Air *peer;
    Alarm *alarm;
    Arrival *first, *last, *unused;
    int script_decibels;
};

void share_air(Air *one, Air *other) {
    one->peer = other;
    other->peer = one;
}

static void queue_arrival(Air *air, Arrival arrival) {
    Arrival *kept = air->unused ? air->unused : NEW(air->machine->arena, Arrival);
    air->unused = kept->next;
    *kept = arrival;
    if (!air->first) set_alarm(air->alarm, arrival.time);
    *(air->first ? &air->last->next : &air->first) = kept;
    air->last = kept;
    air->machine->last_input = MAX(air->machine->last_input, arrival.time);
}

// A script's packets are on whichever channel the board is set to.
static void deliver(void *context) {
    Air *air = context;
    Arrival *arrival = air->first;
    Nanoseconds next_time = machine_time(air->machine) + (arrival->tries ? SCRIPT_GAP : 0);
    if (arrival->tries) arrival->packet.channel = radio_channel(air->chip);
    if (send_to_radio(air->chip, &arrival->packet) || --arrival->tries <= 0) {
        air->first = arrival->next;
        arrival->next = air->unused;
        air->unused = arrival;
    }
    if (air->first) set_alarm(air->alarm, MAX(air->first->time, next_time));
}

// Returns false if the payload is not one of the radio package's.
static bool describe_message(Air *air, Text *text, const uint8_t *payload, int size) {
    if (size < CONTENT_START || payload[0] >= KIND_COUNT) return false;
    int kind = payload[0], number_size = kinds[kind].number_size, end = CONTENT_START + number_size;
    const uint8_t *bytes = payload + end + 1;
    if (kinds[kind].has_bytes) end += 1 + bytes[-1];
    if (end > size) return false;
    text_print(text, "%s", kinds[kind].name);
    if (kind == KIND_BUFFER) {
        text_print(text, " %s", hex_text(air->machine, bytes, bytes[-1]));
    } else if (kinds[kind].has_bytes) {
        json_t *json = json_stringn((const char *)bytes, bytes[-1]);
        if (!json) return false;
        char *quoted = json_dumps(json, JSON_ENCODE_ANY);
        text_print(text, " %s", quoted);
        free(quoted);
        json_decref(json);
    }
    union {
        int32_t whole;
        double real;
    } number = {0};
    memcpy(&number, payload + CONTENT_START, number_size);
    if (number_size) text_print(text, " %.15g", number_size == sizeof(double) ? number.real : number.whole);
    return true;
}

// In the words that an input script would use.
static void trace_packet(Air *air, const RadioPacket *packet) {
    const RadioFrame *frame = (const RadioFrame *)packet->bytes;
    const uint8_t *payload = packet->bytes + offsetof(RadioFrame, payload);
    int size = MAX(frame->length - RADIO_HEADER_SIZE, 0);
    Text text = {.arena = air->machine->arena};
    if (frame->protocol == RADIO_PROTOCOL_EVENT) {
        text_print(&text, "event %d %d", payload[0] | payload[1] << 8, payload[2] | payload[3] << 8);
    } else if (!describe_message(air, &text, payload, size)) {
        text.length = 0;
        text_print(&text, "raw %s", hex_text(air->machine, payload, size));
    }
    trace_event(air->machine, "radio %s, group %u, band %u, %d dBm", text_string(&text), packet->channel.group,
                packet->channel.band, packet->decibels);
}

static void carry_packet(void *context, const RadioPacket *packet) {
    Air *air = context;
    if (is_traced(air->machine)) trace_packet(air, packet);
    if (!air->peer) return;
    Arrival arrival = {.time = machine_time(air->machine) + AIR_DELAY, .packet = *packet};
    arrival.packet.decibels -= PATH_LOSS_DECIBELS;
    queue_arrival(air->peer, arrival);
}

static void send_frame(Air *air, int protocol, const uint8_t *payload, int size) {
    Arrival arrival = {
        .time = machine_time(air->machine), .tries = SCRIPT_TRIES, .packet.decibels = air->script_decibels};
    RadioFrame frame = {(uint8_t)(RADIO_HEADER_SIZE + size), RADIO_FRAME_VERSION, .protocol = (uint8_t)protocol};
    memcpy(frame.payload, payload, size);
    memcpy(arrival.packet.bytes, &frame, sizeof frame);
    queue_arrival(air, arrival);
}

static void send_message(Air *air, int kind, double real, const InputArgument *bytes) {
    uint8_t payload[PAYLOAD_LIMIT] = {(uint8_t)kind};
    uint32_t time = (uint32_t)(machine_time(air->machine) / MILLISECOND);
    memcpy(payload + 1, &time, sizeof time);
    int number_size = kinds[kind].number_size;
    if (number_size == sizeof(double)) memcpy(payload + CONTENT_START, &real, sizeof real);
    if (number_size == sizeof(int32_t)) memcpy(payload + CONTENT_START, &(int32_t){(int32_t)real}, sizeof(int32_t));
    if (bytes && bytes->size) {
        payload[CONTENT_START + number_size] = (uint8_t)bytes->size;
        memcpy(payload + CONTENT_START + number_size + 1, bytes->bytes, bytes->size);
    }
    send_frame(air, RADIO_PROTOCOL_DATAGRAM, payload, sizeof payload);
}

static bool is_integer(double number) {
    return number >= INT32_MIN && number <= INT32_MAX && number == (int32_t)number;
}

static void send_number(void *air, const InputArgument *arguments) {
    send_message(air, is_integer(arguments[0].number) ? KIND_INTEGER : KIND_DOUBLE, arguments[0].number, NULL);
}

static void send_value(void *air, const InputArgument *arguments) {
    double number = arguments[1].number;
    send_message(air, is_integer(number) ? KIND_INTEGER_VALUE : KIND_DOUBLE_VALUE, number, &arguments[0]);
}

static void send_string(void *air, const InputArgument *arguments) { send_message(air, KIND_STRING, 0, arguments); }
static void send_buffer(void *air, const InputArgument *arguments) { send_message(air, KIND_BUFFER, 0, arguments); }

static void send_raw(void *air, const InputArgument *arguments) {
    send_frame(air, RADIO_PROTOCOL_DATAGRAM, arguments[0].bytes, arguments[0].size);
}

static void send_event(void *air, const InputArgument *arguments) {
    uint16_t payload[] = {(uint16_t)arguments[0].number, (uint16_t)arguments[1].number};
    send_frame(air, RADIO_PROTOCOL_EVENT, (const uint8_t *)payload, sizeof payload);
}

static void set_strength(void *air, const InputArgument *arguments) {
    ((Air *)air)->script_decibels = (int)arguments[0].number;
}

static const InputCommand commands[] = {
    {"radio number", send_number, {{INPUT_NUMBER, .least = -1e300, .most = 1e300}}},
    {"radio value", send_value, {{INPUT_TEXT, .most = NAME_LIMIT}, {INPUT_NUMBER, .least = -1e300, .most = 1e300}}},
    {"radio string", send_string, {{INPUT_TEXT, .most = CONTENT_LIMIT}}},
    {"radio buffer", send_buffer, {{INPUT_HEX, .least = 1, .most = CONTENT_LIMIT}}},
    {"radio raw", send_raw, {{INPUT_HEX, .least = 1, .most = PAYLOAD_LIMIT}}},
    {"radio event", send_event, {{INPUT_NUMBER, .most = UINT16_MAX}, {INPUT_NUMBER, .most = UINT16_MAX}}},
    {"radio strength", set_strength, {{INPUT_NUMBER, .least = -127, .most = 0}}},
};

Air *attach_air(Machine *machine, Chip *chip) {
    Air *air = NEW(machine->arena, Air);
    *air = (Air){machine, chip, .alarm = new_alarm(machine, deliver, air), .script_decibels = -PATH_LOSS_DECIBELS};
    set_antenna(chip, (Antenna){carry_packet, air});
    add_input_commands(machine, commands, COUNT(commands), air);
    return air;
}
