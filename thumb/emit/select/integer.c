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

// The divisor is positive. For a negative dividend, the quotient of the complement is the complement of the answer.
static void select_floor_division(Selection *selection, const Instruction *instruction) {
    MachineCode *machine = selection->machine;
    Fact dividend = word_range(selection, instruction, 0);
    Virtual *sign = shift(machine, NULL, THUMB_ASR, input(selection, instruction, 0), 31),
            *quotient = new_virtual(machine);
    Virtual *operands[] = {compute(machine, NULL, THUMB_EOR, input(selection, instruction, 0), sign),
                           input(selection, instruction, 1)};
    Fact ranges[] = {fact_of_integers(0, MAX(dividend.high, -1 - dividend.low)), word_range(selection, instruction, 1)};
    if (can_divide_in_line(selection, ranges[0], ranges[1]))
        divide_in_line(machine, quotient, operands, ranges, false);
    else
        call_native(selection, NATIVE_uint32_divide, quotient, WORDS(operands[0], operands[1]));
    compute(machine, result_of(selection, instruction), THUMB_EOR, quotient, sign);
}

static void select_shift(Selection *selection, const Instruction *instruction, ThumbMnemonic mnemonic) {
    MachineCode *machine = selection->machine;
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

// ARMv6-M rotates only by a register, which would cost one more of those and save no instruction.
static void select_rotation(MachineCode *machine, Virtual *result, Virtual *value, int places) {
    if (machine->cpu == CPU_CORTEX_M0)
        combine_shifted(machine, result, THUMB_ORR, shift(machine, NULL, THUMB_LSR, value, places), value, 32 - places);
    else
        shift(machine, result, THUMB_ROR, value, places);
}

void choose_extreme(Selection *selection, const Instruction *instruction) {
    MachineCode *machine = selection->machine;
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

static void select_absolute(MachineCode *machine, Virtual *result, Virtual *value) {
    int done = new_label(machine->routine);
    copy(machine, result, value);
    compare(machine, result, word(machine, 0));
    branch(machine, CONDITION_GE, done);
    compute(machine, result, THUMB_RSB, result, word(machine, 0));
    place_label(machine, done);
}

// The operands of an operator that commutes, with a constant second.
typedef struct Commuted {
    Virtual *left, *right;
} Commuted;

static Commuted commuted_inputs(Selection *selection, const Instruction *instruction) {
    Virtual *left = input(selection, instruction, 0);
    Virtual *right = input(selection, instruction, instruction->operands.count - 1);
    return has_trait(instruction->operation, COMMUTES) && is_word(left) ? (Commuted){right, left}
                                                                        : (Commuted){left, right};
}

static bool is_word_of(const Virtual *value, int32_t number) { return is_word(value) && value->place.number == number; }

// For an operator that 0 leaves alone.
static void combine(MachineCode *machine, Virtual *result, ThumbMnemonic mnemonic, Commuted inputs) {
    if (is_word_of(inputs.right, 0))
        copy(machine, result, inputs.left);
    else if (mnemonic == THUMB_EOR && is_word_of(inputs.right, -1))
        compute(machine, result, THUMB_MVN, NULL, inputs.left);
    else
        compute(machine, result, mnemonic, inputs.left, inputs.right);
}

void select_integer_arithmetic(Selection *selection, const Instruction *instruction) {
    MachineCode *machine = selection->machine;
    Virtual *result = result_of(selection, instruction);
    Commuted inputs = commuted_inputs(selection, instruction);
    switch ((ArithmeticOperation)instruction->operation) {
    case OP_ADD: combine(machine, result, THUMB_ADD, inputs); break;
    case OP_SUBTRACT: compute(machine, result, THUMB_SUB, inputs.left, inputs.right); break;
    case OP_MULTIPLY: multiply(machine, result, inputs.left, inputs.right); break;
    case OP_REMAINDER: select_division(selection, instruction); break;
    case OP_FLOOR_DIVIDE: select_floor_division(selection, instruction); break;
    case OP_NEGATE: compute(machine, result, THUMB_RSB, inputs.left, word(machine, 0)); break;
    case OP_ABS: select_absolute(machine, result, inputs.left); break;
    case OP_MIN:
    case OP_MAX: choose_extreme(selection, instruction); break;
    case OP_DIVIDE:
    case OP_POWER:
    case OP_TO_NUMBER:
    case OP_FLOOR:
    case OP_CEIL:
    case OP_TRUNC:
    case OP_ROUND:
    case OP_TRUNC_DIVIDE: BUG("%s is never computed on words", operation_name(instruction->operation));
    }
}

void select_bitwise(Selection *selection, const Instruction *instruction) {
    MachineCode *machine = selection->machine;
    Virtual *result = result_of(selection, instruction);
    Commuted inputs = commuted_inputs(selection, instruction);
    switch ((BitwiseOperation)instruction->operation) {
    case OP_BIT_AND:
        if (is_word_of(inputs.right, -1))
            copy(machine, result, inputs.left);
        else
            mask(machine, result, inputs.left, inputs.right);
        break;
    case OP_BIT_OR: combine(machine, result, THUMB_ORR, inputs); break;
    case OP_BIT_XOR: combine(machine, result, THUMB_EOR, inputs); break;
    case OP_SHIFT_LEFT: select_shift(selection, instruction, THUMB_LSL); break;
    case OP_SHIFT_RIGHT: select_shift(selection, instruction, THUMB_ASR); break;
    case OP_SHIFT_UNSIGNED: select_shift(selection, instruction, THUMB_LSR); break;
    case OP_ROTATE: select_rotation(machine, result, inputs.left, inputs.right->place.number); break;
    case OP_IMUL: multiply(machine, result, inputs.left, inputs.right); break;
    case OP_IDIV: select_division(selection, instruction); break;
    }
}
