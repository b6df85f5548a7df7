// A chain of comparisons of one value with small integers becomes a jump table, when the integers are dense.
#include "compiler/ir/edit.h"
#include "thumb/emit/select/context.h"

enum { FEWEST_CASES = 5, ENTRIES_PER_CASE = 3 };

static const Instruction *case_test(const Selection *selection, const Block *block) {
    if (block->last->operation != OP_BRANCH) return NULL;
    const Instruction *test = operand(block->last, 0);
    if (test->operation != OP_STRICT_EQUAL || !selection->is_folded[test->id]) return NULL;
    Fact subject = operand(test, 0)->fact;
    bool compares_words =
        test->domain == AS_I32 ? is_int32(subject) : test->domain == AS_TAGGED && !may_be(subject, KIND_MINUS_ZERO);
    return compares_words && is_constant(operand(test, 1)) && is_small_integer(operand(test, 1)->fact) ? test : NULL;
}

static bool continues_chain(const Selection *selection, const Block *block, const Instruction *first) {
    const Instruction *test = case_test(selection, block);
    if (!test || block->predecessors.count > 1 || block->loop != first->block->loop || test->domain != first->domain ||
        underlying(operand(test, 0)) != underlying(operand(first, 0)))
        return false;
    for (const Instruction *before = block->first; before != test; before = before->next)
        if (before->operation != OP_REFINE) return false;
    return true;
}

static int32_t key_of(const Block *block) { return (int32_t)operand(operand(block->last, 0), 1)->constant.number; }

bool select_jump_table(Selection *selection, const Block *block) {
    MachineCode *machine = selection->machine;
    const Instruction *first = case_test(selection, block);
    if (!first) return false;
    LIST(const Block *) chain = {0};
    int32_t low = key_of(block);
    int32_t high = low;
    // The first few may be sparse; after them, the chain ends where it stops being dense.
    for (const Block *link = block; link == block || continues_chain(selection, link, first);
         link = link->successors.items[1]) {
        int64_t span = (int64_t)MAX(high, key_of(link)) - MIN(low, key_of(link));
        if (span >= (int64_t)ENTRIES_PER_CASE * MAX(chain.count + 1, 2 * FEWEST_CASES)) break;
        PUSH(machine->arena, chain, link);
        low = MIN(low, key_of(link));
        high = MAX(high, key_of(link));
    }
    if (chain.count < FEWEST_CASES) return false;

    int otherwise = selection->labels[LAST(chain)->successors.items[1]->id];
    Arena *arena = selection->emitter->arena;
    IntList *targets = NEW(arena, IntList);
    while (targets->count <= high - low) PUSH(arena, *targets, otherwise);
    for (int i = chain.count - 1; i >= 0; i--) {
        targets->items[key_of(chain.items[i]) - low] = selection->labels[chain.items[i]->successors.items[0]->id];
        selection->is_absorbed[chain.items[i]->id] = true;
    }
    Virtual *subject =
        first->domain == AS_I32 ? input(selection, first, 0) : untag_or_leave(selection, first, 0, otherwise);
    Virtual *index = new_virtual(machine);
    if (low)
        compute(machine, index, THUMB_SUB, subject, word(machine, low));
    else
        copy(machine, index, subject);
    compare(machine, index, word(machine, high - low));
    branch(machine, CONDITION_HI, otherwise);
    put(machine, (ThumbInstruction){THUMB_JUMP_TABLE, .targets = targets}, NULL, index, NULL);
    return true;
}
