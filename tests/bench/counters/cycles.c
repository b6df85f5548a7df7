// Adds up the emulator's price of each basic block that Unicorn enters.
#include "tests/bench/counters/cycles.h"

static void on_block(uc_engine *engine, uint64_t address, uint32_t size, void *context) {
    (void)engine;
    CycleCounter *counter = context;
    if (!counter->is_counting) return;
    const BasicBlock *last = counter->last;
    if (last && (address != last->address + last->size || !last->falls_through)) counter->cycles += last->branch_cycles;
    counter->last = decode_block(&counter->blocks, address, size);
    counter->cycles += counter->last->cycles;
}

void attach_cycle_counter(CycleCounter *counter, uc_engine *engine, const Board *board) {
    counter->options.board = board;
    counter->machine = (Machine){.arena = &counter->arena, .options = &counter->options};
    counter->machine.flash = NEW_ARRAY(&counter->arena, uint8_t, board->flash_size);
    REQUIRE(uc_mem_read(engine, board->flash_start, counter->machine.flash, board->flash_size) == UC_ERR_OK);
    open_blocks(&counter->blocks, &counter->machine);
    uc_hook hook;
    REQUIRE(uc_hook_add(engine, &hook, UC_HOOK_BLOCK, on_block, counter, 0, RAM_START - 1) == UC_ERR_OK);
}
