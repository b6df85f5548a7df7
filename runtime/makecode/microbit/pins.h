// The edge connector's pins, and which driver has each.
#pragma once

#include "runtime/makecode/microbit/microbit.h"

// What pin_set_events() takes, and the events that follow.
enum { WATCH_NONE = 0, WATCH_EDGES = 2, WATCH_PULSES = 3, WATCH_TOUCH = 4 };
enum { EVENT_RISE = 2, EVENT_FALL = 3, EVENT_HIGH_PULSE = 4, EVENT_LOW_PULSE = 5 };

// The chip's pin for one of MakeCode's numbers, or NOT_WIRED.
uint32_t chip_pin(int32_t id);

// Takes a wired pin away from the driver that had it. `release` is called in turn when another driver takes it, and
// identifies this one. Returns whether it changed hands.
bool pin_claim(int32_t id, void (*release)(int32_t id));
bool pin_is_held_by(int32_t id, void (*release)(int32_t id));

// Claims the pin for a use that has nothing to undo, and configures it.
void pin_use(int32_t id, uint32_t configuration);

// The configuration of an input with the pull that the program chose for it.
uint32_t pin_input_configuration(int32_t id);
