// Which models make up each board.
#pragma once

#include "thumb/emulator/core/machine.h"

void wire_board(Machine *machine);
