// The v2's sleep, in which no fiber runs and the board's parts are off.
#pragma once

#include "runtime/makecode/microbit/microbit.h"

// Returns when a pin in the mask is low, where bit n stands for Pn; or, if `is_timed`, when board_millis() is `until`.
void deep_sleep(uint32_t waking_pins, bool is_timed, uint32_t until);
