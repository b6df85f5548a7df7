// A board's serial port, at 115,200 baud. Each function that can fail gives NULL, or else the reason.
#pragma once

#include "compiler/support/text.h"

typedef struct SerialPort SerialPort;

// The names of the ports that look like a micro:bit's.
Strings serial_ports(Arena *arena);

// The port stays open for as long as the arena lives.
const char *open_serial(Arena *arena, const char *name, SerialPort **port);

// Waits for bytes and appends them, or returns false once the port has gone. Meanwhile the board gets standard input.
bool read_serial(SerialPort *port, Text *received);
