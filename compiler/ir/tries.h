// Which `try` each block lies in.
#pragma once

#include "compiler/ir/ir.h"

typedef struct TryRegion {
    struct TryRegion *outer;
    Block *handler;
    int depth;  // 0 for an outermost one
} TryRegion;

// By block id: the innermost region on entry to the block, or NULL. Each `end_try` in the block then leaves one.
TryRegion **find_try_regions(Arena *arena, const Function *function);
