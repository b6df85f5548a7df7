// Reverse postorder, regrouped by loop, with the cold blocks of each loop at its end.
#include "thumb/emit/block_order.h"

#include "compiler/ir/graph.h"

static bool can_rotate(const Block *header, const Block *last) {
    if (header == last || header->last->operation != OP_BRANCH || last->successors.count != 1) return false;
    return last->successors.items[0] == header && is_in_loop(header->successors.items[0], header->loop) !=
                                                      is_in_loop(header->successors.items[1], header->loop);
}

// `members` goes by the id of a loop's header: its own blocks, and the headers of the loops directly inside it.
static void add_blocks(Arena *arena, BlockList *order, const BlockList *members, BlockList blocks, const Loop *loop) {
    FOR_EACH (Block *, block, blocks) {
        if (block->loop == loop) {
            PUSH(arena, *order, block);
            continue;
        }
        int first = order->count;
        add_blocks(arena, order, members, members[block->id], block->loop);
        REQUIRE(order->items);
        int last = order->count - 1;
        while (last > first && order->items[last]->is_cold && !block->is_cold) last--;
        if (!can_rotate(block, order->items[last])) continue;
        for (int i = first; i < last; i++) order->items[i] = order->items[i + 1];
        order->items[last] = block;
    }
}

static int by_warmth(const void *first, const void *second) {
    return (*(Block *const *)first)->is_cold - (*(Block *const *)second)->is_cold;
}

BlockList lay_out_blocks(Arena *arena, const Function *function) {
    BlockList *members = NEW_ARRAY(arena, BlockList, function->blocks.count);
    BlockList outside = {0};
    BlockList blocks = function->blocks;
    blocks.items = arena_copy(arena, blocks.items, (size_t)blocks.count * sizeof(Block *));
    SORT(blocks, by_warmth);
    FOR_EACH (Block *, block, blocks) {
        const Loop *around = is_loop_header(block) ? block->loop->parent : block->loop;
        BlockList *siblings = around ? &members[around->header->id] : &outside;
        PUSH(arena, *siblings, block);
        if (is_loop_header(block)) PUSH(arena, members[block->id], block);
    }
    BlockList order = {0};
    add_blocks(arena, &order, members, outside, NULL);
    return order;
}
