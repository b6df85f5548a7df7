// What the micro:bits' board code offers to their drivers.
#pragma once

#include <stdint.h>

// Microseconds, wrapping at 2^32. Quicker than board_micros(), for measuring short times.
uint32_t chip_micros_now(void);
