// Which models make up each board.
#pragma once

#include "thumb/emulator/parts/microbit/parts.h"

// The parts that a run deals with by itself. Each is NULL on a board that lacks it.
typedef struct Wiring {
    Leds *leds;
    Air *air;
} Wiring;

Wiring wire_board(Machine *machine);
