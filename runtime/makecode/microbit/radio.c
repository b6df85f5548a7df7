// The radio, with the settings and frames of MakeCode's, so that the two hear each other. It listens unless it is
// sending.
#include "runtime/makecode/microbit/radio.h"

#include "runtime/core/buffer.h"
#include "runtime/makecode/microbit/microbit.h"
#include "runtime/makecode/microbit/radio_frame.h"

enum { EVENT_DATAGRAM = 1, DEFAULT_BAND = 7, LAST_BAND = 100, DEFAULT_POWER = 6, EVENT_SIZE = 16 };

typedef struct Received {
    RadioFrame frame;
    int8_t strength;
} Received;

// The radio writes into the slot at `head`, so a queue holds one less than its size. MakeCode's holds four.
enum { QUEUE_SIZE = IS_V2 ? 8 : 5 };
static Received queue[QUEUE_SIZE];
static volatile uint8_t head, tail;
static bool is_configured, is_on;

static uint8_t slot_after(uint8_t slot) { return slot + 1 == QUEUE_SIZE ? 0 : slot + 1; }

static void listen_into_queue(void) { REGISTER(NRF_RADIO, RADIO_PACKETPTR) = (uint32_t)&queue[head].frame; }

static void accept(Received *received) {
    const uint8_t *payload = received->frame.payload;
    uint8_t next = slot_after(head);
    if (received->frame.protocol == RADIO_PROTOCOL_EVENT) {
        event_post(payload[0] | payload[1] << 8, payload[2] | payload[3] << 8);
    } else if (received->frame.protocol == RADIO_PROTOCOL_DATAGRAM && next != tail) {
        received->strength = (int8_t)-REGISTER(NRF_RADIO, RADIO_RSSISAMPLE);
        head = next;
        event_post(ID_RADIO, EVENT_DATAGRAM);
    }
}

static void on_frame(void) {
    if (!REGISTER(NRF_RADIO, RADIO_END)) return;
    REGISTER(NRF_RADIO, RADIO_END) = 0;
    if (REGISTER(NRF_RADIO, RADIO_CRCSTATUS)) accept(&queue[head]);
    listen_into_queue();
    REGISTER(NRF_RADIO, RADIO_START) = 1;
}

static void start_listening(void) {
    if (!is_on) return;
    listen_into_queue();
    REGISTER(NRF_RADIO, RADIO_END) = 0;
    REGISTER(NRF_RADIO, NRF_SHORTS) = RADIO_START_ON_READY | RADIO_RSSI_ON_ADDRESS;
    REGISTER(NRF_RADIO, NRF_INTENSET) = NRF_EVENT_BIT(RADIO_END);
    REGISTER(NRF_RADIO, RADIO_RXEN) = 1;
}

static void stop_listening(void) {
    if (!is_on) return;
    uint32_t was_masked = board_mask_interrupts();
    on_frame();
    REGISTER(NRF_RADIO, NRF_INTENCLR) = NRF_EVENT_BIT(RADIO_END);
    REGISTER(NRF_RADIO, RADIO_DISABLE) = 1;
    await_event(NRF_RADIO, RADIO_DISABLED);
    REGISTER(NRF_RADIO, RADIO_END) = 0;
    board_restore_interrupts(was_masked);
}

static void set_power(int32_t level) {
    static const int8_t decibels[] = {IS_V2 ? -40 : -30, -20, -16, -12, -8, -4, 0, 4};
    if ((uint32_t)level < sizeof decibels) REGISTER(NRF_RADIO, RADIO_TXPOWER) = (uint8_t)decibels[level];
}

// The first use of the radio switches it on.
static void configure(void) {
    allow_power_off();
    if (is_configured) return;
    is_configured = is_on = true;
    await_event(NRF_CLOCK, CLOCK_HFCLKSTARTED);
    set_power(DEFAULT_POWER);
    REGISTER(NRF_RADIO, RADIO_FREQUENCY) = DEFAULT_BAND;
    REGISTER(NRF_RADIO, RADIO_MODE) = 0;                        // Nordic's 1 Mbit/s
    REGISTER(NRF_RADIO, RADIO_BASE0) = 0x75626974;              // "ubit"; the group is the address's last byte
    REGISTER(NRF_RADIO, RADIO_RXADDRESSES) = 1;                 //
    REGISTER(NRF_RADIO, RADIO_PCNF0) = 8;                       // bits of length
    REGISTER(NRF_RADIO, RADIO_PCNF1) = 1 << 25 | 4 << 16 | 32;  // whitened; 4 bytes of base; 32 bytes at most
    REGISTER(NRF_RADIO, RADIO_DATAWHITEIV) = 0x18;
    REGISTER(NRF_RADIO, RADIO_CRCCNF) = 2;  // CRC-16-CCITT
    REGISTER(NRF_RADIO, RADIO_CRCPOLY) = 0x11021;
    REGISTER(NRF_RADIO, RADIO_CRCINIT) = 0xffff;
    board_attach_interrupt(NRF_INTERRUPT(NRF_RADIO), on_frame);
    start_listening();
}

static void set_on(bool on) {
    configure();
    stop_listening();
    is_on = on;
    start_listening();
}

void radio_on(void) { set_on(true); }
void radio_off(void) { set_on(false); }

void radio_set_asleep(bool is_asleep) {
    static bool was_on;
    if (is_asleep) was_on = is_on;
    if (was_on) set_on(!is_asleep);
}

// The radio takes up a new setting when it next starts.
static void change_setting(uint32_t offset, uint32_t value) {
    configure();
    REGISTER(NRF_RADIO, offset) = value;
    set_on(is_on);
}

void radio_set_group(int32_t group) { change_setting(RADIO_PREFIX0, (uint8_t)group); }

void radio_set_band(int32_t band) {
    if ((uint32_t)band <= LAST_BAND) change_setting(RADIO_FREQUENCY, band);
}

void radio_set_power(int32_t level) {
    configure();
    set_power(level);
}

static void transmit(uint8_t protocol, const uint8_t *payload, int32_t size) {
    configure();
    if (!is_on || size <= 0 || size > RADIO_PAYLOAD_SIZE) return;
    volatile RadioFrame frame;
    frame.length = RADIO_HEADER_SIZE + size;
    frame.version = RADIO_FRAME_VERSION;
    frame.group = 0;
    frame.protocol = protocol;
    for (int32_t i = 0; i < size; i++) frame.payload[i] = payload[i];
    stop_listening();
    REGISTER(NRF_RADIO, RADIO_PACKETPTR) = (uint32_t)&frame;
    REGISTER(NRF_RADIO, NRF_SHORTS) = RADIO_START_ON_READY | RADIO_DISABLE_ON_END;
    REGISTER(NRF_RADIO, RADIO_TXEN) = 1;
    await_event(NRF_RADIO, RADIO_DISABLED);
    start_listening();
}

// In both directions, MakeCode's buffer has the signal's strength in four bytes after the payload.
void radio_send(Value packet) {
    transmit(RADIO_PROTOCOL_DATAGRAM, as_buffer(packet)->bytes, as_buffer(packet)->length - (int32_t)sizeof(int32_t));
}

Value radio_receive(void) {
    configure();
    if (tail == head) return VALUE_UNDEFINED;
    Buffer *packet = as_buffer(buffer_new(RADIO_PAYLOAD_SIZE + sizeof(int32_t)));
    const Received *received = &queue[tail];
    for (int32_t i = 0; i < received->frame.length - RADIO_HEADER_SIZE && i < RADIO_PAYLOAD_SIZE; i++)
        packet->bytes[i] = received->frame.payload[i];
    for (int i = 0; i < 4; i++) packet->bytes[RADIO_PAYLOAD_SIZE + i] = received->strength >> 8 * i;
    tail = slot_after(tail);
    return (Value)packet;
}

void radio_send_event(int32_t source, int32_t value) {
    const uint16_t payload[EVENT_SIZE / 2] = {source, value};
    transmit(RADIO_PROTOCOL_EVENT, (const uint8_t *)payload, sizeof payload);
}

void radio_listen(Value handler) {
    configure();
    listen_for(ID_RADIO, EVENT_DATAGRAM, handler);
}
