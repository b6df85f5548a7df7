// The serial port, a byte at a time.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "runtime/core/layout.h"

// The first call starts the receiver.
int32_t serial_bytes_waiting(void);

// Bytes that come while the board sleeps are lost.
void serial_set_asleep(bool is_asleep);

// Each byte that arrives and is in this string raises an event.
void serial_watch_for(Value delimiters);

// Other fibers run until there is one.
uint8_t serial_take_byte(void);
