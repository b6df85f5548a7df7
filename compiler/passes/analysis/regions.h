// Cuts a function into regions: stretches of code with one way in, and no cycle but through that entrance.
#pragma once

#include "compiler/ir/ir.h"

typedef struct Region {
    Block *head;
    BlockList blocks;  // in order, from the head on, without the cold ones
    bool is_loop;      // one of them goes back to the head
    int cost;          // by instruction_cost()
} Region;

typedef struct Regions {
    LIST(Region *) all;
    Region **of_block;  // by id
} Regions;

// A region lies within one loop and holds no other. A block that enters a `try` is a region by itself.
Regions find_regions(Arena *arena, const Function *function);
