// What the emulator knows about each basic block that has run: its cost, and how often.
//
// Unicorn reports blocks, not instructions, so Capstone decodes each one once.
#pragma once

#include "thumb/emulator/core/machine.h"

typedef struct BasicBlock {
    uint32_t address, size;
    uint16_t instructions, cycles;
    uint8_t branch_cycles;   // more, if the last instruction is a branch that is taken
    bool falls_through;      // going on to the next address means that it was not
    uint32_t watched_store;  // its instruction that stores to the observer's word, once one has
    uint64_t runs, branches;
    uint64_t exception_cycles;        // spent entering and leaving handlers right after it
    struct BasicBlock *next_in_slot;  // Unicorn may cut a block at the same address differently
} BasicBlock;

typedef struct BasicBlocks {
    Machine *machine;
    size_t decoder;
    BasicBlock **by_address;  // see block_slot()
    uint32_t address_mask;
    LIST(BasicBlock *) all;
} BasicBlocks;

void open_blocks(BasicBlocks *blocks, Machine *machine);
void close_blocks(BasicBlocks *blocks);

// Code in RAM shares its slots with code in flash.
static inline BasicBlock **block_slot(const BasicBlocks *blocks, uint32_t address) {
    return &blocks->by_address[(address & blocks->address_mask) / 2];
}

// Stops the run if the block holds an instruction that the processor lacks, since Unicorn accepts some.
BasicBlock *decode_block(BasicBlocks *blocks, uint32_t address, uint32_t size);

// After a bad access Unicorn knows only the block. This finds the instruction in it that, with these registers, touches
// the address.
uint32_t find_access(const BasicBlocks *blocks, const BasicBlock *block, const CpuState *state, uint32_t address);

// Fills the result's costs.
void list_costs(const BasicBlocks *blocks, EmulatorResult *result);
