// Interval partition, cut short at the edges of loops: a block joins the region that all its predecessors are in, and
// otherwise starts one.
#include "compiler/passes/analysis/regions.h"

#include "compiler/ir/copy.h"
#include "compiler/ir/graph.h"

static Region *region_before(const Regions *regions, const Block *block) {
    if (!block->dominator || is_loop_header(block) || block->last->operation == OP_TRY) return NULL;
    Region *region = regions->of_block[block->dominator->id];
    FOR_EACH (Block *, from, block->predecessors)
        if (regions->of_block[from->id] != region || from->loop != block->loop || from->last->operation == OP_TRY)
            return NULL;
    return region;
}

Regions find_regions(Arena *arena, const Function *function) {
    Regions regions = {.of_block = NEW_ARRAY(arena, Region *, function->blocks.count)};
    FOR_EACH (Block *, block, function->blocks) {
        Region *region = region_before(&regions, block);
        if (!region) {
            region = NEW(arena, Region);
            region->head = block;
            PUSH(arena, regions.all, region);
        }
        regions.of_block[block->id] = region;
        if (block->is_cold) continue;
        PUSH(arena, region->blocks, block);
        FOR_EACH (Block *, next, block->successors) region->is_loop |= next == region->head;
        FOR_EACH_INSTRUCTION (instruction, block) region->cost += instruction_cost(instruction);
    }
    return regions;
}
