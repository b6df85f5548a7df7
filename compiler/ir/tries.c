// One walk in reverse postorder: `try` and `end_try` nest, so every way into a block gives the same region.
#include "compiler/ir/tries.h"

TryRegion **find_try_regions(Arena *arena, const Function *function) {
    TryRegion **regions = NEW_ARRAY(arena, TryRegion *, function->blocks.count);
    FOR_EACH (Block *, block, function->blocks) {
        TryRegion *region = regions[block->id];
        FOR_EACH_INSTRUCTION (instruction, block) {
            if (instruction->operation != OP_END_TRY) continue;
            REQUIRE(region);
            region = region->outer;
        }
        FOR_EACH (Block *, next, block->successors) regions[next->id] = region;
        if (block->last->operation != OP_TRY) continue;
        TryRegion *inner = regions[block->successors.items[0]->id] = NEW(arena, TryRegion);
        *inner = (TryRegion){region, block->successors.items[1], region ? region->depth + 1 : 0};
    }
    return regions;
}
