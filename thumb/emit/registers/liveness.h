// Where each virtual register holds a value that is still needed.
#pragma once

#include "thumb/emit/machine.h"

// Removes the steps that only compute what nothing reads.
void remove_unused_steps(MachineCode *machine);

// Sets the ranges of every virtual register that is allocated or spilled, and ROLE_UNUSED on the mentions.
void find_live_ranges(MachineCode *machine);

static inline bool has_ranges(const Virtual *virtual) {
    return virtual->place.kind == PLACE_ALLOCATED || virtual->is_spilled;
}

static inline int slot_of(int step_index, int slot) { return step_index * SLOTS_PER_STEP + slot; }
