// The radio, for packets that start with a length byte and use address 0.
#include <string.h>

#include "thumb/emulator/chips/nrf5/peripheral.h"

enum { RAMP_UP_TIME = 140 * MICROSECOND, BYTE_TIME = 8 * MICROSECOND, LENGTH_IN_ONE_BYTE = 8 };

// Preamble, address, length and checksum.
enum { FRAMING_BYTES = 9 };

typedef enum RadioState { DISABLED, RAMPING_UP, IDLE, ACTIVE } RadioState;

typedef struct Radio {
    Peripheral peripheral;
    RadioState state;
    bool transmits;
    uint32_t pointer;    // taken from PACKETPTR at the start
    RadioPacket packet;  // while listening, only its channel
} Radio;

void set_antenna(Chip *chip, Antenna antenna) { chip->antenna = antenna; }

RadioChannel radio_channel(const Chip *chip) {
    const Peripheral *radio = chip->radio;
    return (RadioChannel){WORD(radio, RADIO_FREQUENCY),
                          WORD(radio, RADIO_PREFIX0) & 0xff,
                          WORD(radio, RADIO_MODE),
                          WORD(radio, RADIO_BASE0),
                          {WORD(radio, RADIO_PCNF0), WORD(radio, RADIO_PCNF1)},
                          WORD(radio, RADIO_DATAWHITEIV) & 0x3f,
                          {WORD(radio, RADIO_CRCCNF), WORD(radio, RADIO_CRCPOLY), WORD(radio, RADIO_CRCINIT)}};
}

// The length byte, and as much of the rest as PCNF1 allows.
static uint32_t packet_size(const Peripheral *peripheral, uint8_t length) {
    return 1 + MIN(length, WORD(peripheral, RADIO_PCNF1) & 0xff);
}

static void start(Radio *radio) {
    Peripheral *peripheral = &radio->peripheral;
    if (radio->state != IDLE) return;
    if (WORD(peripheral, RADIO_PCNF0) != LENGTH_IN_ONE_BYTE || WORD(peripheral, RADIO_TXADDRESS))
        stop_machine(peripheral->machine, "RADIO is set to a packet format that the emulator does not model");
    radio->state = ACTIVE;
    radio->pointer = WORD(peripheral, RADIO_PACKETPTR);
    radio->packet = (RadioPacket){radio_channel(peripheral->chip), .decibels = (int8_t)WORD(peripheral, RADIO_TXPOWER)};
    const uint8_t *length = dma_bytes(peripheral->machine, peripheral->name, radio->pointer, 1);
    if (!radio->transmits || !length) return;
    uint32_t size = packet_size(peripheral, *length);
    if (dma_bytes(peripheral->machine, peripheral->name, radio->pointer, size))
        memcpy(radio->packet.bytes, length, size);
    radio->packet.bytes[0] = (uint8_t)(size - 1);
    wait_for(peripheral, (Nanoseconds)(FRAMING_BYTES + size) * BYTE_TIME);
}

static void disable(Radio *radio) {
    radio->state = DISABLED;
    cancel_alarm(radio->peripheral.alarm);
    raise_event(&radio->peripheral, RADIO_DISABLED);
}

static void end_packet(Radio *radio) {
    radio->state = IDLE;
    for (uint32_t event = RADIO_ADDRESS; event <= RADIO_END; event += 4) raise_event(&radio->peripheral, event);
    if (has_shortcut(&radio->peripheral, RADIO_DISABLE_ON_END)) disable(radio);
}

static void on_alarm(Peripheral *peripheral) {
    Radio *radio = (Radio *)peripheral;
    if (radio->state == ACTIVE) {
        peripheral->chip->antenna.sent(peripheral->chip->antenna.context, &radio->packet);
        end_packet(radio);
        return;
    }
    radio->state = IDLE;
    raise_event(peripheral, RADIO_READY);
    if (has_shortcut(peripheral, RADIO_START_ON_READY)) start(radio);
}

bool send_to_radio(Chip *chip, const RadioPacket *packet) {
    Peripheral *peripheral = chip->radio;
    Radio *radio = (Radio *)peripheral;
    if (radio->state != ACTIVE || radio->transmits || !(WORD(peripheral, RADIO_RXADDRESSES) & 1)) return false;
    // A new group takes effect at once, which MakeCode's driver relies on. The rest was fixed at the start.
    radio->packet.channel.group = radio_channel(chip).group;
    if (memcmp(&radio->packet.channel, &packet->channel, sizeof packet->channel) != 0) return false;
    uint32_t size = packet_size(peripheral, packet->bytes[0]);
    uint8_t *bytes = dma_bytes(chip->machine, peripheral->name, radio->pointer, size);
    if (bytes) memcpy(bytes, packet->bytes, size);
    WORD(peripheral, RADIO_CRCSTATUS) = 1;
    if (has_shortcut(peripheral, RADIO_RSSI_ON_ADDRESS)) WORD(peripheral, RADIO_RSSISAMPLE) = -packet->decibels;
    end_packet(radio);
    return true;
}

static bool run_task(Peripheral *peripheral, uint32_t task) {
    Radio *radio = (Radio *)peripheral;
    switch (task) {
    case RADIO_TXEN:
    case RADIO_RXEN:
        if (radio->state != DISABLED) return true;
        radio->state = RAMPING_UP;
        radio->transmits = task == RADIO_TXEN;
        wait_for(peripheral, RAMP_UP_TIME);
        return true;
    case RADIO_START: start(radio); return true;
    case RADIO_DISABLE: disable(radio); return true;
    default: return false;
    }
}

static const RegisterRun registers[] = {
    {RADIO_READY, 5, 0},   {NRF_SHORTS, 1, 0},      {RADIO_CRCSTATUS, 1, 0},  {RADIO_PACKETPTR, 7, 0},
    {RADIO_PREFIX0, 1, 0}, {RADIO_TXADDRESS, 5, 0}, {RADIO_RSSISAMPLE, 1, 0}, {RADIO_DATAWHITEIV, 1, 0},
};

const PeripheralKind radio_kind = {sizeof(Radio), REGISTERS(registers), .task = run_task, .on_alarm = on_alarm};
