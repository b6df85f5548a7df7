// What the micro:bits' board code offers to their drivers.
#pragma once

#include "runtime/chips/board.h"
#include "runtime/chips/nrf5/registers.h"

// Microseconds, wrapping at 2^32. Quicker than board_micros(), for measuring short times.
uint32_t chip_micros_now(void);

// The channels of TIMER0, which is the clock, as offsets from the first.
enum { CLOCK_CHANNEL_NOW = 0, CLOCK_CHANNEL_ALARM = 4, CLOCK_CHANNEL_WRAP = 8 };
enum { WRAP_WATCH_MICROS = 1 << 30 };

// TIMER0's handler. It sets CLOCK_CHANNEL_WRAP to ring in WRAP_WATCH_MICROS.
void chip_serve_clock(void);

// Left in GPREGRET by `chip_restart`, so that start-up can tell that reset from a press of the reset button.
enum { OWN_RESET_MARK = 1 };

// The v2 only. Start-up calls this if a driver has linked it, and it does not return if the user asked for power off.
void obey_power_button(void);
