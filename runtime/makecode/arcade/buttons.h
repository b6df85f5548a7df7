// The shift register that has a shield's buttons, and some handhelds'.
#pragma once

#include <stdint.h>

// Its first `count` bits, the first one highest. shield.h says what a shield's mean.
uint32_t read_shift_register(uint32_t count);
