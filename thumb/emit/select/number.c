// Operators on tagged values and on doubles, and changes of representation.
#include <math.h>

#include "compiler/passes/analysis/demand.h"
#include "thumb/emit/printing.h"
#include "thumb/emit/select/arithmetic.h"
#include "thumb/emit/select/context.h"

// NO_NATIVE where the operator is never computed in that representation, or is computed in line.
typedef struct OperatorNatives {
    NativeId on_tagged, on_doubles;
} OperatorNatives;

#define NO_NATIVE NATIVE_COUNT

static OperatorNatives natives_of(Operation operation) {
    switch ((ArithmeticOperation)operation) {
    case OP_ADD: return (OperatorNatives){NATIVE_number_add, NATIVE_double_add};
    case OP_SUBTRACT: return (OperatorNatives){NATIVE_number_subtract, NATIVE_double_subtract};
    case OP_MULTIPLY: return (OperatorNatives){NATIVE_number_multiply, NATIVE_double_multiply};
    case OP_DIVIDE: return (OperatorNatives){NATIVE_number_divide, NATIVE_double_divide};
    case OP_REMAINDER: return (OperatorNatives){NATIVE_number_remainder, NATIVE_double_remainder};
    case OP_POWER: return (OperatorNatives){NO_NATIVE, NATIVE_double_power};
    case OP_TO_NUMBER: return (OperatorNatives){NATIVE_value_to_number, NO_NATIVE};
    case OP_NEGATE: return (OperatorNatives){NATIVE_number_negate, NO_NATIVE};
    case OP_ABS: return (OperatorNatives){NATIVE_number_abs, NO_NATIVE};
    case OP_MIN: return (OperatorNatives){NATIVE_number_min, NATIVE_double_min};
    case OP_MAX: return (OperatorNatives){NATIVE_number_max, NATIVE_double_max};
    case OP_FLOOR: return (OperatorNatives){NATIVE_number_floor, NATIVE_double_floor};
    case OP_CEIL: return (OperatorNatives){NATIVE_number_ceil, NATIVE_double_ceil};
    case OP_TRUNC: return (OperatorNatives){NATIVE_number_trunc, NATIVE_double_trunc};
    case OP_ROUND: return (OperatorNatives){NATIVE_number_round, NATIVE_double_round};
    case OP_FLOOR_DIVIDE: return (OperatorNatives){NATIVE_number_floor_divide, NO_NATIVE};
    case OP_TRUNC_DIVIDE: return (OperatorNatives){NATIVE_number_truncate_divide, NO_NATIVE};
    }
    NOT_IN_FAMILY(operation);
}

Virtual *double_magnitude(Selection *selection, Virtual *result, Virtual *number) {
    MachineCode *machine = selection->machine;
    copy(machine, result, number);
    Virtual *shifted = compute(machine, NULL, THUMB_LSL, number->high, word(machine, 1));
    compute(machine, result->high, THUMB_LSR, shifted, word(machine, 1));
    return result;
}

static void select_double_operator(Selection *selection, const Instruction *instruction) {
    MachineCode *machine = selection->machine;
    Virtual *result = result_of(selection, instruction);
    if (instruction->operation == OP_ABS) {
        double_magnitude(selection, result, input(selection, instruction, 0));
    } else if (instruction->operation == OP_NEGATE) {
        Virtual *number = input(selection, instruction, 0);
        copy(machine, result, number);
        compute(machine, result->high, THUMB_EOR, number->high, word(machine, INT32_MIN));
    } else {
        call_native_for(selection, natives_of(instruction->operation).on_doubles, instruction);
    }
}

static void tag(MachineCode *machine, Virtual *result, Virtual *integer) {
    compute(machine, result, THUMB_ADD, compute(machine, NULL, THUMB_LSL, integer, word(machine, 1)), word(machine, 1));
}

static void tag_or_leave(MachineCode *machine, Virtual *result, Virtual *integer, int slow) {
    Virtual *doubled = compute_flags(machine, NULL, THUMB_ADD, integer, integer);
    branch(machine, CONDITION_VS, slow);
    compute(machine, result, THUMB_ADD, doubled, word(machine, 1));
}

static bool minds_minus_zero(const Instruction *instruction) {
    return may_be(instruction->fact, KIND_MINUS_ZERO) && !instruction->ignores_zero_sign;
}

// The small integers that the operand can be.
static Fact small_range(const Instruction *instruction, int index) {
    Fact fact = operand(instruction, index)->fact;
    return fact_of_integers(ceil(MAX(fact.low, SMALL_INTEGER_MIN)), floor(MIN(fact.high, SMALL_INTEGER_MAX)));
}

// Twice the second integer, added to the first with its tag, is the tagged sum. With a short constant the result can
// take the operand's register, because the stub can undo an overflow.
static void add_small(Selection *selection, const Instruction *instruction, int slow, SlowPath *path) {
    MachineCode *machine = selection->machine;
    bool subtracts = instruction->operation == OP_SUBTRACT;
    int first = !subtracts && raw_input(selection, instruction, 0) && !raw_input(selection, instruction, 1);
    Virtual *raw = raw_input(selection, instruction, !first);
    leave_unless_small(selection, instruction, !first, slow);
    if (raw && is_word(raw) && raw->place.number >= -INT8_MAX && raw->place.number <= INT8_MAX) {
        copy(machine, path->arguments[first] = path->result, input(selection, instruction, first));
        if (!is_small_integer(operand(instruction, first)->fact)) {
            compute_flags(machine, NULL, THUMB_LSR, path->result, word(machine, 1));
            branch(machine, CONDITION_LO, slow);
        }
        path->undo = raw->place.number * (subtracts ? -2 : 2);
        compute_flags(machine, path->result, THUMB_ADD, path->result, word(machine, path->undo));
        branch(machine, CONDITION_VS, path->undo_label = new_label(machine->routine));
        return;
    }
    leave_unless_small(selection, instruction, first, slow);
    Virtual *doubled = !raw ? compute(machine, NULL, THUMB_SUB, input(selection, instruction, !first), word(machine, 1))
                       : is_word(raw) ? word(machine, raw->place.number * 2)
                                      : compute(machine, NULL, THUMB_LSL, raw, word(machine, 1));
    compute_flags(machine, path->result, subtracts ? THUMB_SUB : THUMB_ADD, input(selection, instruction, first),
                  doubled);
    branch(machine, CONDITION_VS, slow);
}

static int signed_width(Fact range) {
    int width = 1;
    while (range.low < -ldexp(1, width - 1) || range.high >= ldexp(1, width - 1)) width++;
    return width;
}

static void leave_unless_narrow(MachineCode *machine, Virtual *integer, int width, int slow) {
    compare(machine, sign_extend(machine, integer, width), integer);
    branch(machine, CONDITION_NE, slow);
}

// ARMv6-M cannot see a product overflow, so the factors must share 32 bits between them.
static Virtual *multiply_or_leave(Selection *selection, const Instruction *instruction, int slow) {
    MachineCode *machine = selection->machine;
    int widths[] = {signed_width(small_range(instruction, 0)), signed_width(small_range(instruction, 1))};
    Virtual *factors[2];
    for (int i = 0; i < 2; i++) {
        factors[i] = untag_or_leave(selection, instruction, i, slow);
        int allowed = 32 - MIN(widths[1 - i], 16);
        if (machine->cpu == CPU_CORTEX_M0 && widths[0] + widths[1] > 32 && widths[i] > allowed)
            leave_unless_narrow(machine, factors[i], allowed, slow);
    }
    if (machine->cpu == CPU_CORTEX_M0 || widths[0] + widths[1] <= 32)
        return multiply(machine, NULL, factors[is_word(factors[0])], factors[!is_word(factors[0])]);
    return multiply_long_or_leave(machine, factors[0], factors[1], slow);
}

static void multiply_small(Selection *selection, const Instruction *instruction, int slow) {
    Virtual *product = multiply_or_leave(selection, instruction, slow);
    Fact left = small_range(instruction, 0);
    Fact right = small_range(instruction, 1);
    if (minds_minus_zero(instruction) && ((left.low < 0 && may_be_zero(right)) || (right.low < 0 && may_be_zero(left))))
        branch_on_zero(selection->machine, product, true, slow);
    tag_or_leave(selection->machine, result_of(selection, instruction), product, slow);
}

// The ranges that the path for division takes: there, floor and truncation agree, and no result is -0 or NaN.
static void division_ranges(const Instruction *instruction, Fact ranges[2]) {
    for (int i = 0; i < 2; i++) {
        Fact small = small_range(instruction, i);
        ranges[i] = fact_of_integers(MAX(small.low, i), small.high);
    }
}

static void divide_small(Selection *selection, const Instruction *instruction, int slow) {
    MachineCode *machine = selection->machine;
    Fact ranges[2];
    Virtual *operands[2];
    division_ranges(instruction, ranges);
    for (int i = 0; i < 2; i++) {
        operands[i] = untag_or_leave(selection, instruction, i, slow);
        if (small_range(instruction, i).low >= i) continue;
        compare(machine, operands[i], word(machine, i));
        branch(machine, CONDITION_LT, slow);
    }
    bool is_raw = instruction->representation == AS_I32;
    Virtual *result = is_raw ? result_of(selection, instruction) : new_virtual(machine);
    divide_in_line(machine, result, operands, ranges, instruction->operation == OP_REMAINDER);
    if (!is_raw) tag(machine, result_of(selection, instruction), result);
}

// Tagged, -x is 2 - x.
static void negate_small(Selection *selection, const Instruction *instruction, int slow) {
    MachineCode *machine = selection->machine;
    Virtual *value = input(selection, instruction, 0);
    int done = new_label(machine->routine);
    leave_unless_small(selection, instruction, 0, slow);
    if (instruction->operation == OP_ABS) copy(machine, result_of(selection, instruction), value);
    if (instruction->operation == OP_ABS || minds_minus_zero(instruction)) {
        compare(machine, value, word(machine, tag_integer(0)));
        branch(machine, instruction->operation == OP_ABS ? CONDITION_GE : CONDITION_EQ,
               instruction->operation == OP_ABS ? done : slow);
    }
    compute_flags(machine, result_of(selection, instruction), THUMB_SUB, word(machine, 2), value);
    branch(machine, CONDITION_VS, slow);
    place_label(machine, done);
}

static bool is_division(Operation operation) {
    return operation == OP_REMAINDER || operation == OP_FLOOR_DIVIDE || operation == OP_TRUNC_DIVIDE;
}

static bool has_small_path(const Selection *selection, const Instruction *instruction) {
    if (!has_fast_path(selection, instruction) || instruction->operation == OP_DIVIDE) return false;
    if (!is_division(instruction->operation)) return true;
    Fact ranges[2];
    division_ranges(instruction, ranges);
    return ranges[0].kinds && ranges[1].kinds && can_divide_in_line(selection, ranges[0], ranges[1]);
}

static void select_tagged_operator(Selection *selection, const Instruction *instruction) {
    Operation operation = instruction->operation;
    NativeId native = natives_of(operation).on_tagged;
    if (operation == OP_ADD &&
        !is_only((Fact){.kinds = operand(instruction, 0)->fact.kinds | operand(instruction, 1)->fact.kinds},
                 KINDS_NUMERIC))
        native = NATIVE_value_add;
    if (operation == OP_TO_NUMBER && is_only(operand(instruction, 0)->fact, KINDS_NUMERIC))
        native = NATIVE_number_itself;
    if (!has_small_path(selection, instruction)) {
        call_native_for(selection, native, instruction);
        return;
    }
    int slow = open_stub(selection->machine);
    SlowPath path = {.result = result_of(selection, instruction)};
    switch ((ArithmeticOperation)operation) {
    case OP_ADD:
    case OP_SUBTRACT: add_small(selection, instruction, slow, &path); break;
    case OP_MULTIPLY: multiply_small(selection, instruction, slow); break;
    case OP_REMAINDER:
    case OP_FLOOR_DIVIDE:
    case OP_TRUNC_DIVIDE: divide_small(selection, instruction, slow); break;
    case OP_NEGATE:
    case OP_ABS: negate_small(selection, instruction, slow); break;
    case OP_MIN:
    case OP_MAX:
        leave_unless_small(selection, instruction, 0, slow);
        leave_unless_small(selection, instruction, 1, slow);
        choose_extreme(selection, instruction);
        break;
    case OP_TO_NUMBER:
    case OP_FLOOR:
    case OP_CEIL:
    case OP_TRUNC:
    case OP_ROUND:
        leave_unless_small(selection, instruction, 0, slow);
        copy(selection->machine, path.result, input(selection, instruction, 0));
        break;
    case OP_DIVIDE:
    case OP_POWER: BUG("%s has no path for small integers", operation_name(operation));
    }
    close_with_native(selection, slow, native, instruction, path);
}

void select_text(Selection *selection, const Instruction *instruction) {
    switch ((TextOperation)instruction->operation) {
    case OP_TYPEOF: call_native_for(selection, NATIVE_value_typeof, instruction); break;
    case OP_TO_STRING: call_native_for(selection, text_native(selection->emitter, instruction), instruction); break;
    }
}

void select_number_arithmetic(Selection *selection, const Instruction *instruction) {
    if (instruction->domain == AS_F64)
        select_double_operator(selection, instruction);
    else
        select_tagged_operator(selection, instruction);
}

static void select_tagging(Selection *selection, const Instruction *instruction) {
    MachineCode *machine = selection->machine;
    const Instruction *value = operand(instruction, 0);
    Virtual *result = result_of(selection, instruction);
    if (selection->is_folded[value->id] && is_test(value->operation)) {
        select_test_value(selection, value, result, AS_TAGGED);
        return;
    }
    Virtual *raw = input(selection, instruction, 0);
    NativeId native = instruction->domain == AS_F64        ? NATIVE_number_from_double
                      : is_int32(as_integers(value->fact)) ? NATIVE_number_from_int32
                                                           : NATIVE_number_from_uint32;
    if (instruction->domain == AS_I32 && is_small_integer(value->fact)) {
        tag(machine, result, raw);
    } else if (is_only(value->fact, KINDS_BOOLEAN)) {
        Virtual *shifted = compute(machine, NULL, THUMB_LSL, raw, word(machine, 2));
        compute(machine, result, THUMB_ADD, shifted, word(machine, VALUE_FALSE));
    } else if (instruction->domain == AS_F64 || !selection->is_fast) {
        call_native_for(selection, native, instruction);
    } else {
        int slow = open_stub(machine);
        if (native == NATIVE_number_from_uint32) {
            compare(machine, raw, word(machine, 0));
            branch(machine, CONDITION_LT, slow);
        }
        tag_or_leave(machine, result, raw, slow);
        close_with_native(selection, slow, native, instruction, (SlowPath){.result = result});
    }
}

// Numbers that are known to fit 32 bits but not 31, as a hash's do, are boxed as often as not.
static bool fills_word(Fact fact) { return is_integer_in(fact_without(fact, KIND_UNDEFINED), INT32_MIN, UINT32_MAX); }

// Such a box holds a magnitude of 31 bits or of 32, and its exponent's last two bits are then 01 or 10. For a signed
// word those are the magnitude's own leading bits.
static void unbox_word(MachineCode *machine, Virtual *result, Virtual *value, Fact fact) {
    int done = new_label(machine->routine);
    compute_flags(machine, result, THUMB_ASR, value, word(machine, 1));
    branch(machine, CONDITION_HS, done);
    if (may_be(fact, KIND_UNDEFINED)) branch(machine, CONDITION_EQ, done);
    Virtual *low = load(machine, NULL, THUMB_LDR, value, NUMBER_OFFSET);
    Virtual *high = load(machine, NULL, THUMB_LDR, value, NUMBER_OFFSET + 4);
    if (fact.high <= INT32_MAX) {
        combine_shifted(machine, result, THUMB_ORR, shift(machine, NULL, THUMB_LSR, low, 22), high, 10);
    } else {
        Virtual *top = combine_shifted(machine, NULL, THUMB_ORR, shift(machine, NULL, THUMB_LSR, low, 21), high, 11);
        Virtual *spare = shift(machine, NULL, THUMB_LSR, top, 31);
        compute(machine, result, THUMB_LSR, compute(machine, NULL, THUMB_ORR, top, word(machine, INT32_MIN)), spare);
    }
    if (fact.low < 0) {
        Virtual *sign = shift(machine, NULL, THUMB_ASR, high, 31);
        compute(machine, result, THUMB_SUB, compute(machine, NULL, THUMB_EOR, result, sign), sign);
    }
    place_label(machine, done);
}

// Undefined is 0 and shifts to 0, which suits all but an element's index.
static void select_untagging(Selection *selection, const Instruction *instruction) {
    MachineCode *machine = selection->machine;
    Operation operation = instruction->operation;
    Fact fact = operand(instruction, 0)->fact;
    Virtual *result = result_of(selection, instruction);
    Virtual *value = input(selection, instruction, 0);
    NativeId native = operation == OP_TO_INT32   ? NATIVE_number_to_int32
                      : operation == OP_TO_INDEX ? NATIVE_number_to_index
                                                 : NATIVE_number_to_element;
    if (guarded_integer(selection, instruction, 0)) {
        copy(machine, result, guarded_integer(selection, instruction, 0));
    } else if (is_small_integer(operation == OP_TO_ELEMENT ? fact : fact_without(fact, KIND_UNDEFINED))) {
        compute(machine, result, THUMB_ASR, value, word(machine, 1));
    } else if (is_only(fact, KINDS_BOOLEAN)) {
        compute(machine, result, THUMB_LSR, value, word(machine, 3));
    } else if (selection->is_fast && operation == OP_TO_INT32 && fills_word(fact)) {
        unbox_word(machine, result, value, fact);
    } else if (has_fast_path(selection, instruction)) {
        int slow = open_stub(machine);
        compute_flags(machine, result, THUMB_ASR, value, word(machine, 1));
        branch(machine, CONDITION_LO, slow);
        close_with_native(selection, slow, native, instruction, (SlowPath){.result = result});
    } else {
        call_native_for(selection, native, instruction);
    }
}

static NativeId widening_native(const Instruction *conversion) {
    if (conversion->domain == AS_TAGGED) return NATIVE_number_to_double;
    return is_int32(as_integers(operand(conversion, 0)->fact)) ? NATIVE_double_from_int32 : NATIVE_double_from_uint32;
}

void select_conversion(Selection *selection, const Instruction *instruction) {
    switch ((ConversionOperation)instruction->operation) {
    case OP_TO_TAGGED: select_tagging(selection, instruction); break;
    case OP_TO_DOUBLE: call_native_for(selection, widening_native(instruction), instruction); break;
    case OP_TO_INT32:
    case OP_TO_INDEX:
    case OP_TO_ELEMENT:
        if (instruction->domain == AS_TAGGED)
            select_untagging(selection, instruction);
        else
            call_native_for(selection, NATIVE_double_to_int32, instruction);
        break;
    }
}
