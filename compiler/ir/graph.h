// The shape of a function's control flow: block order, dominators and loops.
//
// Graphs are reducible, because the source is structured and no pass adds a second way into a loop.
#pragma once

#include "compiler/ir/ir.h"

// Drops unreachable blocks, puts the rest in reverse postorder, numbers blocks and values afresh, and finds dominators,
// loops and cold blocks. A pass that changes edges calls it before it ends, so every pass may rely on all that.
void analyze_graph(Function *function);

// The last step of that: ids follow the order of the blocks and of the instructions in them.
void number_values(Function *function);

static inline bool dominates(const Block *above, const Block *below) {
    return above->tree_start <= below->tree_start && below->tree_start < above->tree_end;
}

static inline bool is_loop_header(const Block *block) { return block->loop && block->loop->header == block; }
static inline int loop_depth(const Block *block) { return block->loop ? block->loop->level : 0; }
static inline bool is_hot(const Block *block) {
    return !block->is_cold && loop_depth(block) >= block->function->hot_depth;
}
bool is_in_loop(const Block *block, const Loop *loop);

// The blocks in preorder of the dominator tree. Each still follows all its predecessors, back edges aside.
Block **dominator_order(Arena *arena, const Function *function);

// How many instructions use each value, by id.
int *count_uses(Arena *arena, const Function *function);

bool has_try(const Function *function);
