// The serial port, a byte at a time.
#pragma once

#include <stdint.h>

// The first call starts the receiver.
int32_t serial_bytes_waiting(void);

// Other fibers run until there is one.
uint8_t serial_take_byte(void);
