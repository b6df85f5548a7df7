// Operators on raw 32-bit words.
#include "compiler/passes/analysis/demand.h"
#include "thumb/emit/select/arithmetic.h"
#include "thumb/emit/select/context.h"

// What the operand's word holds, read as signed unless the fact says that it is unsigned.
static Fact word_range(Selection *selection, const Instruction *instruction, int index) {
    const Virtual *value = input(selection, instruction, index);
    Fact fact = as_integers(operand(instruction, index)->fact);
    if (is_int32(fact) || (instruction->operation == OP_REMAINDER && is_uint32(fact))) return fact;
    return is_word(value) ? fact_of_number(value->place.number) : fact_of_integers(INT32_MIN, INT32_MAX);
}

bool can_divide_in_line(const Selection *selection, Fact dividend, Fact divisor) {
    return selection->machine->cpu != CPU_CORTEX_M0 || has_short_quotient(dividend, divisor) ||
           (selection->is_fast && is_positive_constant(divisor) && is_int32(divisor));
}

// The hardware gives 0 for a zero divisor, which suits a quotient but not a remainder worked out from it.
static void select_division(Selection *selection, const Instruction *instruction) {
    bool is_remainder = instruction->operation == OP_REMAINDER;
    Virtual *operands[] = {input(selection, instruction, 0), input(selection, instruction, 1)};
    Fact ranges[] = {word_range(selection, instruction, 0), word_range(selection, instruction, 1)};
    if (can_divide_in_line(selection, ranges[0], ranges[1]) && !(is_remainder && may_be_zero(ranges[1]))) {
        divide_in_line(selection->machine, result_of(selection, instruction), operands, ranges, is_remainder);
        return;
    }
    bool is_unsigned = ranges[0].low >= 0 && ranges[1].low > 0;
    static const NativeId dividers[2][2] = {{NATIVE_int32_divide, NATIVE_int32_remainder},
                                            {NATIVE_uint32_divide, NATIVE_uint32_remainder}};
    call_native_for(selection, dividers[is_unsigned][is_remainder], instruction);
}

static void select_shift(Selection *selection, const Instruction *instruction, ThumbMnemonic mnemonic) {
    Machine *machine = selection->machine;
    Virtual *value = input(selection, instruction, 0);
    Virtual *amount = input(selection, instruction, 1);
    if (is_word(amount)) {
        shift(machine, result_of(selection, instruction), mnemonic, value, amount->place.number & 31);
        return;
    }
    if (!is_integer_in(word_range(selection, instruction, 1), 0, 31))
        amount = compute(machine, NULL, THUMB_AND, amount, word(machine, 31));
    compute(machine, result_of(selection, instruction), mnemonic, value, amount);
}

void choose_extreme(Selection *selection, const Instruction *instruction) {
    Machine *machine = selection->machine;
    Virtual *result = result_of(selection, instruction);
    bool swaps = is_constant(operand(instruction, 0));
    Virtual *other = input(selection, instruction, !swaps);
    int chosen = new_label(machine->routine);
    copy(machine, result, input(selection, instruction, swaps));
    compare(machine, result, other);
    branch(machine, instruction->operation == OP_MIN ? CONDITION_LE : CONDITION_GE, chosen);
    copy(machine, result, other);
    place_label(machine, chosen);
}

static void select_absolute(Machine *machine, Virtual *result, Virtual *value) {
    int done = new_label(machine->routine);
    copy(machine, result, value);
    compare(machine, result, word(machine, 0));
    branch(machine, CONDITION_GE, done);
    compute(machine, result, THUMB_RSB, result, word(machine, 0));
    place_label(machine, done);
}

static void select_commutative(Machine *machine, Operation operation, Virtual *result, Virtual *left, Virtual *right) {
    int32_t neutral = operation == OP_BIT_AND ? -1 : operation == OP_MULTIPLY || operation == OP_IMUL;
    if (is_word(right) && right->place.number == neutral)
        copy(machine, result, left);
    else if (operation == OP_BIT_XOR && is_word(right) && right->place.number == -1)
        compute(machine, result, THUMB_MVN, NULL, left);
    else if (operation == OP_BIT_AND)
        mask(machine, result, left, right);
    else if (neutral)
        multiply(machine, result, left, right);
    else
        compute(machine, result,
                operation == OP_ADD      ? THUMB_ADD
                : operation == OP_BIT_OR ? THUMB_ORR
                                         : THUMB_EOR,
                left, right);
}

void select_integer_operator(Selection *selection, const Instruction *instruction) {
    Machine *machine = selection->machine;
    Virtual *result = result_of(selection, instruction);
    Virtual *left = input(selection, instruction, 0);
    Virtual *right = input(selection, instruction, instruction->operands.count - 1);
    switch (instruction->operation) {
    case OP_SUBTRACT: compute(machine, result, THUMB_SUB, left, right); break;
    case OP_NEGATE: compute(machine, result, THUMB_RSB, left, word(machine, 0)); break;
    case OP_ABS: select_absolute(machine, result, left); break;
    case OP_MIN:
    case OP_MAX: choose_extreme(selection, instruction); break;
    case OP_REMAINDER:
    case OP_IDIV: select_division(selection, instruction); break;
    case OP_SHIFT_LEFT: select_shift(selection, instruction, THUMB_LSL); break;
    case OP_SHIFT_RIGHT: select_shift(selection, instruction, THUMB_ASR); break;
    case OP_SHIFT_UNSIGNED: select_shift(selection, instruction, THUMB_LSR); break;
    default:
        select_commutative(machine, instruction->operation, result, is_word(left) ? right : left,
                           is_word(left) ? left : right);
    }
}
