// What a chip that runs MakeCode's projects tells of itself, and how a program on it starts again or ends.
#pragma once

#include <stdint.h>

// Word 0 or 1 of a number that differs from chip to chip.
uint32_t chip_serial_number(int word);

// A reset that leads straight back to the program, past any boot loader.
_Noreturn void chip_restart(void);
