// Prices the code of other compilers with the emulator's timings, so that their cycles compare with ours.
#pragma once

#include <unicorn/unicorn.h>

#include "thumb/emulator/core/blocks.h"

typedef struct CycleCounter {
    bool is_counting;
    uint64_t cycles;

    Arena arena;
    EmulatorOptions options;
    Machine machine;
    BasicBlocks blocks;
    const BasicBlock *last;
} CycleCounter;

// Call it once the program is in flash, and before any of it runs.
void attach_cycle_counter(CycleCounter *counter, uc_engine *engine, const Board *board);
