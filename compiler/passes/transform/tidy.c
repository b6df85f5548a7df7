// Control-flow simplification: folds decided branches, skips empty blocks, joins straight runs and threads branches on
// a phi.
//
// Each step leaves the blocks that it frees for analyze_graph() to drop.
#include "compiler/passes/transform/tidy.h"

#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/graph.h"

static bool decide_branch(Block *block) {
    if (block->last->operation != OP_BRANCH) return false;
    Fact condition = operand(block->last, 0)->fact;
    for (int dropped = 0; dropped < 2; dropped++)
        if (!(dropped ? may_be_falsy(condition) : may_be_truthy(condition)) ||
            block->successors.items[dropped]->first->operation == OP_UNREACHABLE) {
            fold_branch(block, 1 - dropped);
            return true;
        }
    return false;
}

// Gives the phis of `to` operands for its newest edge: those that they take from `like`.
static void copy_phi_operands(Block *to, const Block *like) {
    if (to->first->operation != OP_PHI) return;
    int index = predecessor_index(to, like);
    for (Instruction *phi = to->first; phi->operation == OP_PHI; phi = phi->next) add_operand(phi, operand(phi, index));
}

static bool have_same_phi_operands(const Block *to, const Block *first, const Block *second) {
    for (const Instruction *phi = to->first; phi->operation == OP_PHI; phi = phi->next)
        if (operand(phi, predecessor_index(to, first)) != operand(phi, predecessor_index(to, second))) return false;
    return true;
}

// An edge from a branch to phis keeps its block, where the phis' copies will go.
static bool skip_empty_successor(Block *block, int index) {
    Block *empty = block->successors.items[index];
    if (empty->first->operation != OP_JUMP || is_loop_header(empty)) return false;
    Block *target = empty->successors.items[0];
    if (block->last->operation == OP_BRANCH && block->successors.items[1 - index] == target) {
        if (!have_same_phi_operands(target, block, empty)) return false;
        fold_branch(block, 1 - index);
        return true;
    }
    if (block->last->operation != OP_JUMP && target->first->operation == OP_PHI) return false;
    redirect_edge(block, index, target);
    copy_phi_operands(target, empty);
    return true;
}

static bool absorb_successor(Block *block) {
    Block *next = block->last->operation == OP_JUMP ? block->successors.items[0] : NULL;
    if (!next || next == block || next->predecessors.count > 1) return false;
    while (next->first->operation == OP_PHI) replace_instruction(next->first, operand(next->first, 0));
    join_blocks(block, next);
    return true;
}

// What `a && b` leaves when it is computed as a value and then tested: each way in can branch for itself.
static bool thread_branch(Block *block, const int *uses) {
    Instruction *phi = block->first;
    if (phi->operation != OP_PHI || phi->next->operation != OP_BRANCH || operand(phi->next, 0) != phi ||
        uses[phi->id] > 1 || is_loop_header(block))
        return false;
    while (block->predecessors.count) {
        Block *from = LAST(block->predecessors);
        if (from->last->operation != OP_JUMP) from = split_edge(from, from->successors.items[1] == block);
        rewrite_instruction(from->last, OP_BRANCH, OPERANDS(LAST(phi->operands)));
        remove_edge(from, 0);
        FOR_EACH (Block *, target, block->successors) {
            add_edge(from, target);
            copy_phi_operands(target, block);
        }
        decide_branch(from);
    }
    return true;
}

bool tidy_graph(Function *function) {
    Arena scratch = {0};
    const int *uses = count_uses(&scratch, function);
    bool changed = false;
    for (int id = function->blocks.count - 1; id >= 0; id--) {
        Block *block = function->blocks.items[id];
        changed |= decide_branch(block) || thread_branch(block, uses);
        for (int i = 0; i < block->successors.count; i++) changed |= skip_empty_successor(block, i);
    }
    arena_release(&scratch);
    if (changed) analyze_graph(function);
    bool has_joined = false;
    FOR_EACH (Block *, block, function->blocks)
        while (block->last && absorb_successor(block)) has_joined = true;
    if (has_joined) analyze_graph(function);
    if (has_joined) apply_replacements(function);
    return changed || has_joined;
}
