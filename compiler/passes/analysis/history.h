// The writes that may come between two instructions of a function, the first of which dominates the second.
#pragma once

#include "compiler/ir/ir.h"

typedef struct Write Write;

// A write's list runs back to the function's entry. Where paths meet, one entry stands for all that they wrote.
typedef struct History {
    const Write **after;  // each instruction, by id
} History;

// Needs: summarize_effects(). Instructions may be removed or rewritten afterwards, but not moved.
History find_history(Arena *arena, const Function *function);

// By block: for the header of a loop, all that the loop writes.
StorageSet *find_loop_writes(Arena *arena, const Function *function);

// The later one counts as between. It may give up, and say true, when many writes lie between.
bool may_write_between(History history, const Instruction *earlier, const Instruction *later, const StorageSet *set);
