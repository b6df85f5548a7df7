// The parts of a micro:bit around its chip, a file each.
#pragma once

#include "thumb/emulator/chips/nrf5/chip.h"

typedef struct Leds Leds;
typedef struct Air Air;

Leds *attach_leds(Machine *machine, Chip *chip);
void attach_motion_sensors(Machine *machine, Chip *chip);
void attach_sound(Machine *machine, Chip *chip);
Air *attach_air(Machine *machine, Chip *chip);

// The buttons, the touch pads, the USB serial port and the thermometer.
void attach_controls(Machine *machine, Chip *chip);

// Whatever an input script connects to the edge connector, and the trace of its pins.
void attach_edge(Machine *machine, Chip *chip, const Leds *leds);

// Whether the program has the matrix's pins for the display.
bool are_leds_driven(const Leds *leds);
bool is_led_column(const Leds *leds, int pin);

// The picture as five lines of text, or NULL if no LED has ever been lit.
const char *describe_leds(Leds *leds);

// Makes two boards hear each other. Neither may run further ahead of the other than AIR_DELAY.
enum { AIR_DELAY = 200 * MICROSECOND };
void share_air(Air *one, Air *other);
