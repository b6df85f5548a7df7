// The light level. An LED that is charged backwards leaks faster the more light falls on it.
#pragma once

#include "runtime/makecode/microbit/leds.h"

// Each board measures that as MakeCode does there, so that the levels agree. This borrows the dark matrix as
// leds_lend() describes, and sets the level after each measurement.
bool light_sense(volatile int16_t *level);
