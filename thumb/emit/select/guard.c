// Guards: tests of a tag or a range, as branches that are not expected to be taken.
#include <math.h>

#include "compiler/ir/graph.h"
#include "compiler/passes/analysis/demand.h"
#include "thumb/emit/select/arithmetic.h"
#include "thumb/emit/select/context.h"

static bool shifts_tag_out(const Instruction *test) {
    return test->operation == OP_IS_SMALL && test->domain == AS_TAGGED && !is_constant(underlying(operand(test, 0)));
}

void share_untagging(Selection *selection) {
    FOR_EACH (Block *, block, selection->function->blocks) {
        const Instruction *test = block->last->previous;
        if (!test || !shifts_tag_out(test)) continue;
        Derived *untagging = &selection->untagged[underlying(operand(test, 0))->id];
        if (!untagging->by) *untagging = (Derived){test, new_virtual(selection->machine)};
    }
}

// Outside the guard's loop, the integer would hold a register all the way round.
Virtual *guarded_integer(const Selection *selection, const Instruction *user, int index) {
    const Instruction *value = underlying(operand(user, index));
    if (is_constant(value) || !is_small_integer(operand(user, index)->fact)) return NULL;
    Derived untagging = selection->untagged[value->id];
    const Block *block = untagging.by ? untagging.by->block : NULL;
    bool is_near = block && block != user->block && block->loop == user->block->loop && !user->block->is_cold;
    return is_near && dominates(block, user->block) ? untagging.word : NULL;
}

typedef struct Integer {
    Virtual *word;
    Fact range;
} Integer;

// A guard may fail when it likes, so an operand that is tagged need only be tried as a small integer.
static Integer integer_input(Selection *selection, const Instruction *guard, int index, int otherwise) {
    Fact fact = operand(guard, index)->fact;
    if (guard->domain == AS_I32) return (Integer){input(selection, guard, index), as_integers(fact)};
    return (Integer){untag_or_leave(selection, guard, index, otherwise),
                     is_small_integer(fact) ? fact : fact_of_integers(SMALL_INTEGER_MIN, SMALL_INTEGER_MAX)};
}

static bool is_narrow(Fact range, int bits) { return is_integer_in(range, -ldexp(0.5, bits), ldexp(0.5, bits) - 1); }

static void leave_unless_narrow(MachineCode *machine, Integer integer, int bits, int otherwise) {
    if (is_narrow(integer.range, bits)) return;
    if (integer.range.low >= 0) {
        compute_flags(machine, NULL, THUMB_LSR, integer.word, word(machine, bits - 1));
        branch(machine, CONDITION_NE, otherwise);
    } else if (bits == 31) {
        compute_flags(machine, NULL, THUMB_ADD, integer.word, integer.word);
        branch(machine, CONDITION_VS, otherwise);
    } else {
        compare(machine, sign_extend(machine, integer.word, bits), integer.word);
        branch(machine, CONDITION_NE, otherwise);
    }
}

static void leave_unless_tagged_small(Selection *selection, const Instruction *guard, int otherwise) {
    MachineCode *machine = selection->machine;
    const Derived *untagging = shifts_tag_out(guard) ? &selection->untagged[underlying(operand(guard, 0))->id] : NULL;
    compute_flags(machine, untagging && untagging->by == guard ? untagging->word : NULL, THUMB_ASR,
                  input(selection, guard, 0), word(machine, 1));
    branch(machine, CONDITION_LO, otherwise);
}

static void leave_unless_int32(Selection *selection, const Instruction *guard, int otherwise) {
    MachineCode *machine = selection->machine;
    int slow = open_stub(machine);
    compute_flags(machine, NULL, THUMB_LSR, input(selection, guard, 0), word(machine, 1));
    branch(machine, CONDITION_LO, slow);
    compare(machine, input(selection, guard, 0), input(selection, guard, 0));
    close_with_native(selection, slow, NATIVE_number_is_int32, guard, (SlowPath){.answer = CONDITION_EQ});
    branch(machine, CONDITION_NE, otherwise);
}

// Read as unsigned, a negative index is too large as well.
static void leave_unless_index(MachineCode *machine, Integer index, Integer length, int otherwise) {
    if (is_word(index.word) && index.range.low >= 0) {
        compare(machine, length.word, index.word);
        branch(machine, CONDITION_LE, otherwise);
        return;
    }
    if (length.range.low < 0) {
        compare(machine, length.word, word(machine, 0));
        branch(machine, CONDITION_LT, otherwise);
    }
    compare(machine, index.word, length.word);
    branch(machine, CONDITION_HS, otherwise);
}

// ARMv6-M keeps only the low word of a product. So short factors pass at once, and a call looks at the rest.
static void leave_unless_product_fits(Selection *selection, Integer left, Integer right, int otherwise) {
    MachineCode *machine = selection->machine;
    if (machine->cpu != CPU_CORTEX_M0) {
        multiply_long_or_leave(machine, left.word, right.word, otherwise);
        return;
    }
    if (is_narrow(left.range, 16) && is_narrow(right.range, 16)) return;
    int slow = open_stub(machine);
    if (left.range.low >= 0 && right.range.low >= 0) {
        Integer both = {compute(machine, NULL, THUMB_ORR, left.word, right.word), fact_of_integers(0, INT32_MAX)};
        leave_unless_narrow(machine, both, 16, slow);
    } else {
        leave_unless_narrow(machine, left, 16, slow);
        leave_unless_narrow(machine, right, 16, slow);
    }
    close_slow_path(machine, slow,
                    (SlowPath){native_symbol(selection->emitter, NATIVE_int32_product_fits),
                               {left.word, right.word},
                               .answer = CONDITION_EQ});
    branch(machine, CONDITION_NE, otherwise);
}

// Of one operand, which is raw only if it is an int32.
static void branch_unless_kind(Selection *selection, const Instruction *guard, int otherwise) {
    if (guard->domain == AS_I32) {
        if (guard->operation == OP_IS_SMALL)
            leave_unless_narrow(selection->machine, integer_input(selection, guard, 0, otherwise), 31, otherwise);
    } else if (guard->operation == OP_IS_DEFINED) {
        branch_on_zero(selection->machine, input(selection, guard, 0), true, otherwise);
    } else if (guard->operation == OP_IS_INT32) {
        leave_unless_int32(selection, guard, otherwise);
    } else {
        leave_unless_tagged_small(selection, guard, otherwise);
    }
}

void branch_unless_guard(Selection *selection, const Instruction *guard, int otherwise) {
    MachineCode *machine = selection->machine;
    Integer first = {word(machine, 0), {0}};
    if (guard->operands.count > 1) first = integer_input(selection, guard, 0, otherwise);
    switch ((GuardOperation)guard->operation) {
    case OP_IS_DEFINED:
    case OP_IS_SMALL:
    case OP_IS_INT32: branch_unless_kind(selection, guard, otherwise); break;
    case OP_IS_NARROW: leave_unless_narrow(machine, first, (int)operand(guard, 1)->constant.number, otherwise); break;
    case OP_IS_INDEX:
        leave_unless_index(machine, first, integer_input(selection, guard, 1, otherwise), otherwise);
        break;
    case OP_PRODUCT_FITS:
        leave_unless_product_fits(selection, first, integer_input(selection, guard, 1, otherwise), otherwise);
        break;
    }
}
