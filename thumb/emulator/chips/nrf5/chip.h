// The nRF51822 and the nRF52833, as the parts around them see them.
#pragma once

#include "runtime/chips/nrf5/wiring.h"
#include "thumb/emulator/core/machine.h"

typedef struct Chip Chip;

Chip *attach_nrf5(Machine *machine);

const MicrobitWiring *chip_wiring(const Chip *chip);

// Queues bytes for the UART, which takes them at its baud rate.
void send_to_uart(Chip *chip, const uint8_t *bytes, int size);

// While the reset pin is held, the chip is as after a reset, and does nothing.
void hold_in_reset(Chip *chip, bool is_held);

// Takes the supply away for a moment: only flash keeps its contents.
void cut_power(Chip *chip);

bool has_high_drive(const Chip *chip, int pin);

void set_die_temperature(Chip *chip, double celsius);

// What the converter reads on a pin, as a fraction of the supply. Without one it reads the pin's level.
typedef struct AnalogSource {
    double (*voltage)(void *context, int pin, Nanoseconds time);  // the time is now, or a moment ago
    void *context;
} AnalogSource;

void set_analog_source(Chip *chip, int pin, AnalogSource source);

// Everything that two radios must agree on to hear each other.
typedef struct RadioChannel {
    uint32_t band, group;
    uint32_t mode, base_address, layout[2], whitening, checksum[3];
} RadioChannel;

enum { RADIO_PACKET_LIMIT = 256 };

typedef struct RadioPacket {
    RadioChannel channel;
    int decibels;                       // of the sender, or at the receiver
    uint8_t bytes[RADIO_PACKET_LIMIT];  // the first is the length of the rest
} RadioPacket;

// Gets each packet that the radio has sent.
typedef struct Antenna {
    void (*sent)(void *context, const RadioPacket *packet);
    void *context;
} Antenna;

void set_antenna(Chip *chip, Antenna antenna);
RadioChannel radio_channel(const Chip *chip);

// Returns false if the radio is not listening on the packet's channel.
bool send_to_radio(Chip *chip, const RadioPacket *packet);
