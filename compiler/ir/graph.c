// Orders blocks and finds dominators and loops, without recursion: a graph may be thousands of blocks deep.
#include "compiler/ir/graph.h"

#include "compiler/ir/edit.h"
#include "compiler/ir/operation.h"

typedef struct Visit {
    Block *block;
    int successors_left;
} Visit;

// The last successor is explored first, so that the first comes first in the order, as in the source.
static void order_blocks(Arena *scratch, Function *function) {
    int count = function->blocks.count;
    bool *seen = NEW_ARRAY(scratch, bool, count);
    Visit *stack = NEW_ARRAY(scratch, Visit, count);
    Block **postorder = NEW_ARRAY(scratch, Block *, count);
    int depth = 0;
    int reached = 0;
    stack[depth++] = (Visit){entry_block(function), entry_block(function)->successors.count};
    seen[entry_block(function)->id] = true;
    while (depth) {
        Visit *top = &stack[depth - 1];
        if (!top->successors_left) {
            postorder[reached++] = stack[--depth].block;
            continue;
        }
        Block *next = top->block->successors.items[--top->successors_left];
        if (!seen[next->id]) stack[depth++] = (Visit){next, next->successors.count};
        seen[next->id] = true;
    }
    for (int i = count - 1; i >= 0; i--) {
        Block *block = function->blocks.items[i];
        while (!seen[block->id] && block->successors.count) remove_edge(block, block->successors.count - 1);
    }
    function->blocks.count = reached;
    for (int i = 0; i < reached; i++) (function->blocks.items[i] = postorder[reached - 1 - i])->id = i;
}

// In a reducible graph back edges never matter, so one pass is enough. A path already climbed for this block leads
// to the answer so far, which keeps a join of thousands of edges linear.
static void find_dominators(Arena *scratch, Function *function) {
    int *climbed_for = NEW_ARRAY(scratch, int, function->blocks.count);
    FOR_EACH (Block *, block, function->blocks) {
        Block *common = NULL;
        FOR_EACH (Block *, other, block->predecessors) {
            if (other->id >= block->id) continue;
            if (!common) common = other;
            while (other != common && climbed_for[other->id] != block->id) {
                Block **deeper = other->id > common->id ? &other : &common;
                climbed_for[(*deeper)->id] = block->id;
                *deeper = (*deeper)->dominator;
            }
        }
        block->dominator = common;
    }
}

static void number_dominator_tree(Arena *scratch, Function *function) {
    int *size = NEW_ARRAY(scratch, int, function->blocks.count);
    for (int i = function->blocks.count - 1; i >= 0; i--) {
        Block *block = function->blocks.items[i];
        size[i]++;
        if (block->dominator) size[block->dominator->id] += size[i];
    }
    FOR_EACH (Block *, block, function->blocks) {
        block->tree_start = block->dominator ? block->dominator->tree_end : 0;
        block->tree_end = block->tree_start + 1;
        if (block->dominator) block->dominator->tree_end += size[block->id];
    }
}

// Walks back from the latches. Inner loops are already found, and each is crossed in one step.
static void find_loop(Arena *scratch, Block *header) {
    BlockList work = {0};
    FOR_EACH (Block *, latch, header->predecessors)
        if (latch->id >= header->id) PUSH(scratch, work, latch);
    if (!work.count) return;
    Loop *loop = header->loop = NEW(header->function->program->arena, Loop);
    loop->header = header;
    while (work.count) {
        Block *block = POP(work);
        Loop *outermost = block->loop;
        while (outermost && outermost->parent) outermost = outermost->parent;
        if (outermost == loop) continue;
        if (outermost) {
            outermost->parent = loop;
            block = outermost->header;
        } else {
            block->loop = loop;
        }
        FOR_EACH (Block *, predecessor, block->predecessors) PUSH(scratch, work, predecessor);
    }
}

static bool is_cold_edge(const Block *from, const Block *to) {
    const Instruction *last = from->last;
    return from->is_cold || (last->operation == OP_BRANCH && from->successors.items[1] == to &&
                             is_guard(current_value(operand(last, 0))->operation));
}

// Whether the edges to the block that go forwards, or those that go back, are all cold.
static bool has_only_cold_edges(const Block *block, bool go_back) {
    FOR_EACH (Block *, from, block->predecessors)
        if ((from->id >= block->id) == go_back && !is_cold_edge(from, block)) return false;
    return true;
}

static void measure_loop(Loop *loop) {
    const Loop outer = loop->parent ? *loop->parent : (Loop){0};
    loop->is_retry = !loop->header->is_cold && has_only_cold_edges(loop->header, true);
    loop->depth = outer.depth + 1;
    loop->level = outer.level + !loop->is_retry;
}

void number_values(Function *function) {
    function->value_count = 0;
    FOR_EACH (Block *, block, function->blocks)
        FOR_EACH_INSTRUCTION (instruction, block) instruction->id = function->value_count++;
}

void analyze_graph(Function *function) {
    Arena scratch = {0};
    order_blocks(&scratch, function);
    find_dominators(&scratch, function);
    number_dominator_tree(&scratch, function);
    FOR_EACH (Block *, block, function->blocks) block->loop = NULL;
    for (int i = function->blocks.count - 1; i >= 0; i--) find_loop(&scratch, function->blocks.items[i]);
    FOR_EACH (Block *, block, function->blocks) block->is_cold = block->id && has_only_cold_edges(block, false);
    FOR_EACH (Block *, block, function->blocks)
        if (is_loop_header(block)) measure_loop(block->loop);
    number_values(function);
    arena_release(&scratch);
}

bool is_in_loop(const Block *block, const Loop *loop) {
    const Loop *around = block->loop;
    while (around && around->depth > loop->depth) around = around->parent;
    return around == loop;
}

Block **dominator_order(Arena *arena, const Function *function) {
    Block **order = NEW_ARRAY(arena, Block *, function->blocks.count);
    FOR_EACH (Block *, block, function->blocks) order[block->tree_start] = block;
    return order;
}

int *count_uses(Arena *arena, const Function *function) {
    int *uses = NEW_ARRAY(arena, int, function->value_count);
    FOR_EACH (Block *, block, function->blocks)
        FOR_EACH_INSTRUCTION (instruction, block)
            FOR_EACH (Instruction *, value, instruction->operands)
                if (!is_constant(value)) uses[value->id]++;
    return uses;
}

bool has_try(const Function *function) {
    FOR_EACH (Block *, block, function->blocks)
        if (block->last->operation == OP_TRY) return true;
    return false;
}
