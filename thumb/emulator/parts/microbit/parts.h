// The parts of a micro:bit around its chip, a file each.
#pragma once

#include "thumb/emulator/chips/nrf5/chip.h"

typedef struct Leds Leds;
typedef struct Air Air;

Leds *attach_leds(Machine *machine, Chip *chip);
void attach_sound(Machine *machine, Chip *chip);
Air *attach_air(Machine *machine, Chip *chip);

// On a v2 the motion sensors and the interface chip share one interrupt line, which is low while any of them pulls it.
typedef struct InterruptLine InterruptLine;
typedef enum LineUser { LINE_ACCELEROMETER, LINE_MAGNETOMETER, LINE_INTERFACE } LineUser;
void pull_line(InterruptLine *line, LineUser user, bool pulls);

// The chip that has the USB port, the reset button and the supply. It gives the shared line, or NULL on a v1.
InterruptLine *attach_interface(Machine *machine, Chip *chip);

// The interface chip's flash. The reply, which starts as zeros, is ready after the time that is returned.
typedef struct Storage Storage;
Storage *attach_storage(Machine *machine);
Nanoseconds answer_storage_command(Storage *storage, const uint8_t *request, int size, uint8_t *reply);
void cut_storage_power(Storage *storage);

void attach_motion_sensors(Machine *machine, Chip *chip, InterruptLine *shared_line);

// The buttons, the touch pads, the USB serial port and the thermometer.
void attach_controls(Machine *machine, Chip *chip);

// Whatever an input script connects to the edge connector, and the trace of its pins. `taken_pins` has a bit for each
// pin of the chip that an add-on uses, and those are left alone.
void attach_edge(Machine *machine, Chip *chip, const Leds *leds, uint64_t taken_pins);

// As scripts name them. The list ends with NULL.
extern const char *const edge_pin_names[EDGE_PIN_COUNT + 1];

// What a script connects that speaks in timed pulses.
void attach_timed_parts(Machine *machine, const Chip *chip);

// Whether the program has the matrix's pins for the display.
bool are_leds_driven(const Leds *leds);
bool is_led_column(const Leds *leds, int pin);

// The picture as five lines of text, or NULL if no LED has ever been lit.
const char *describe_leds(Leds *leds);

// Makes two boards hear each other. Neither may run further ahead of the other than AIR_DELAY.
enum { AIR_DELAY = 200 * MICROSECOND };
void share_air(Air *one, Air *other);
