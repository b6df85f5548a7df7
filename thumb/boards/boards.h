// The boards that thumbc builds for and emulates.
#pragma once

#include "compiler/support/base.h"

// Every board has its flash and its RAM at the same place.
enum { FLASH_START = 0, RAM_START = 0x20000000 };

typedef enum Cpu {
    CPU_CORTEX_M0,  // ARMv6-M
    CPU_CORTEX_M4,  // ARMv7E-M
} Cpu;

typedef enum BoardId { BOARD_MICROBIT_V1, BOARD_MICROBIT_V2, BOARD_MPS2_AN386, BOARD_COUNT } BoardId;

// RAM holds, from its start: the threads' stack, data, the heap, the handlers' stack.
typedef struct Board {
    BoardId id;
    const char *name;  // as --board spells it
    const char *chip;
    Cpu cpu;
    uint32_t megahertz;
    uint32_t flash_size, flash_page_size;
    uint32_t ram_size;
    uint32_t stack_size;
    uint32_t handler_stack_size;
    uint32_t uf2_family;  // 0 if the chip has none
} Board;

extern const Board boards[BOARD_COUNT];

#define DEFAULT_BOARD (&boards[BOARD_MICROBIT_V2])

// Gives NULL for an unknown name.
const Board *find_board(const char *name);
