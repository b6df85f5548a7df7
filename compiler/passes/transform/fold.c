// Algebraic simplification and constant folding.
//
// Each rule gives the value that replaces the instruction, or NULL if it has left it or rewritten it in place.
#include "compiler/passes/transform/fold.h"

#include <math.h>

#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/graph.h"
#include "compiler/ir/operation.h"
#include "compiler/passes/analysis/demand.h"
#include "compiler/passes/infer/operators.h"
#include "compiler/passes/infer/ranges.h"
#include "compiler/passes/infer/results.h"
#include "compiler/passes/infer/texts.h"
#include "compiler/passes/transform/bind.h"

static Program *program_of(const Instruction *instruction) { return instruction->block->function->program; }
static bool is_exactly(const Instruction *value, double number) { return is_integer_in(value->fact, number, number); }
static bool is_number(const Instruction *value) { return is_only(value->fact, KINDS_NUMBER); }

static Instruction *rewritten(Instruction *instruction, Operation operation, InstructionList operands) {
    rewrite_instruction(instruction, operation, operands);
    return NULL;
}

static Instruction *fold_check(Instruction *check) {
    Instruction *value = operand(check, 0);
    Fact present = fact_without(value->fact, KINDS_NULLISH);
    if (check->operation == OP_CHECK_CLASS && instance_test_fact(present, check->access.class).kinds != KIND_TRUE)
        return NULL;
    if (!may_be(value->fact, KINDS_NULLISH)) return value;
    if (check->operation == OP_CHECK_PRESENT || check->access.class->builtin == CLASS_FUNCTION) return NULL;
    check->access.class = NULL;
    return rewritten(check, OP_CHECK_PRESENT, check->operands);
}

// typeof x === "number" and its like.
static Instruction *fold_type_test(Instruction *comparison, Instruction *value, const Name *type_name) {
    Program *program = program_of(comparison);
    Kinds kinds = kinds_of_type_name(type_name);
    if (!may_be(value->fact, kinds)) return constant_boolean(program, false);
    if (kinds == KIND_UNDEFINED)
        return rewritten(comparison, OP_STRICT_EQUAL, OPERANDS(value, constant_undefined(program)));
    for (ClassNumber number = CLASS_BOOLEAN; number < CLASS_FIRST_PROGRAM; number++) {
        if (kinds_of_class(builtin_class(program, number)) != kinds) continue;
        comparison->class = builtin_class(program, number);
        return rewritten(comparison, OP_IS_INSTANCE, OPERANDS(value));
    }
    return NULL;
}

static Instruction *fold_equality(Instruction *comparison) {
    bool swaps = is_constant(operand(comparison, 0));
    Instruction *left = operand(comparison, swaps);
    Instruction *right = operand(comparison, !swaps);
    if (compares_strictly(left->fact, right->fact)) comparison->operation = OP_STRICT_EQUAL;
    if (underlying(left) == underlying(right) && !may_be(left->fact, KIND_NAN))
        return constant_boolean(program_of(comparison), true);
    if (comparison->operation == OP_LOOSE_EQUAL)
        return is_only(right->fact, KINDS_NULLISH) ? rewritten(comparison, OP_IS_NULLISH, OPERANDS(left)) : NULL;
    if (left->operation == OP_TYPEOF && is_constant(right) && right->fact.text)
        return fold_type_test(comparison, operand(left, 0), right->fact.text);
    if (!is_only(left->fact, KINDS_BOOLEAN)) return NULL;
    if (right->fact.kinds == KIND_FALSE) return rewritten(comparison, OP_NOT, OPERANDS(left));
    return right->fact.kinds == KIND_TRUE ? left : NULL;
}

static void fold_negations(Instruction *branch) {
    Block **successors = branch->block->successors.items;
    while (operand(branch, 0)->operation == OP_NOT) {
        branch->operands.items[0] = operand(operand(branch, 0), 0);
        Block *first = successors[0];
        successors[0] = successors[1];
        successors[1] = first;
    }
}

// In a loop, fractions are better divided as raw doubles.
static bool is_fusible_division(const Instruction *value) {
    if (value->operation != OP_DIVIDE) return false;
    Fact both = {.kinds = operand(value, 0)->fact.kinds | operand(value, 1)->fact.kinds};
    return is_only(both, KINDS_NUMERIC) && !(may_be(both, KIND_FRACTION) && is_hot(value->block));
}

static Instruction *fold_division(Instruction *division) {
    Fact dividend = operand(division, 0)->fact;
    Fact divisor = operand(division, 1)->fact;
    if (division->operation == OP_TRUNC_DIVIDE
            ? is_int32(as_integers(dividend)) && is_int32(as_integers(divisor))
            : is_integer_in(dividend, 0, INT32_MAX) && is_integer_in(divisor, 1, INT32_MAX))
        return rewritten(division, OP_IDIV, division->operands);
    int exponent;
    if (division->operation == OP_TRUNC_DIVIDE || !is_int32(dividend) || !is_integer_in(divisor, 1, INT32_MAX) ||
        divisor.low != divisor.high || frexp(divisor.low, &exponent) != 0.5)
        return NULL;
    return rewritten(division, OP_SHIFT_RIGHT,
                     OPERANDS(operand(division, 0), constant_number(program_of(division), exponent - 1)));
}

static Instruction *fuse_division(Instruction *user, Operation fused) {
    rewrite_instruction(user, fused, operand(user, 0)->operands);
    return fold_division(user);
}

static Instruction *fold_rounding(Instruction *rounding) {
    Instruction *value = operand(rounding, 0);
    if (is_only(value->fact, KINDS_NUMBER & ~KIND_FRACTION)) return value;
    if (!is_fusible_division(value)) return NULL;
    if (rounding->operation == OP_FLOOR || (rounding->operation == OP_TRUNC && value->fact.low >= 0))
        return fuse_division(rounding, OP_FLOOR_DIVIDE);
    return NULL;
}

// The second operand that leaves the first as it is.
static uint32_t neutral_word(Operation operation) {
    switch ((BitwiseOperation)operation) {
    case OP_BIT_AND: return UINT32_MAX;
    case OP_IMUL:
    case OP_IDIV: return 1;
    case OP_BIT_OR:
    case OP_BIT_XOR:
    case OP_SHIFT_LEFT:
    case OP_SHIFT_RIGHT:
    case OP_SHIFT_UNSIGNED:
    case OP_ROTATE: return 0;
    }
    NOT_IN_FAMILY(operation);
}

// 0 unless it is that shift of a number, by a constant from 1 to 31.
static int places_of(const Instruction *value, Operation shift) {
    if (value->operation != shift || !is_constant(operand(value, 1))) return 0;
    Fact amount = operand(value, 1)->fact;
    return is_integer_in(amount, 1, 31) && is_only(operand(value, 0)->fact, KINDS_NUMERIC) ? (int)amount.low : 0;
}

static bool folds_to_rotation(Instruction *joining) {
    for (int i = 0; i < 2; i++) {
        const Instruction *down = operand(joining, i), *up = operand(joining, 1 - i);
        if (places_of(down, OP_SHIFT_UNSIGNED) + places_of(up, OP_SHIFT_LEFT) != 32 ||
            underlying(operand(down, 0)) != underlying(operand(up, 0)))
            continue;
        rewrite_instruction(joining, OP_ROTATE, down->operands);
        return true;
    }
    return false;
}

static Instruction *fold_bitwise(Instruction *instruction) {
    Operation operation = instruction->operation;
    if ((operation == OP_BIT_OR || operation == OP_BIT_XOR) && folds_to_rotation(instruction)) return NULL;
    Instruction *left = operand(instruction, 0);
    Fact right = operand(instruction, 1)->fact;
    if (!is_int32(right) || right.low != right.high) return NULL;
    uint32_t bits = (uint32_t)(int32_t)right.low;
    if (operation == OP_BIT_AND && !(bits & (bits + 1)) && is_integer_in(left->fact, 0, MIN(bits, INT32_MAX)))
        return left;
    if (bits != neutral_word(operation)) return NULL;
    if (operation == OP_SHIFT_UNSIGNED) return is_uint32(left->fact) ? left : NULL;
    if (is_fusible_division(left)) return fuse_division(instruction, OP_TRUNC_DIVIDE);
    return is_int32(left->fact) ? left : NULL;
}

// `kept` if the other operand changes nothing.
static Instruction *beside_neutral(Operation operation, Instruction *kept, const Instruction *other) {
    if (!is_number(kept)) return NULL;
    switch (operation) {
    case OP_ADD: return is_exactly(other, 0) && !may_be(kept->fact, KIND_MINUS_ZERO) ? kept : NULL;
    case OP_SUBTRACT: return is_exactly(other, 0) ? kept : NULL;
    case OP_MULTIPLY:
    case OP_DIVIDE: return is_exactly(other, 1) ? kept : NULL;
    default: break;
    }
    if (!is_only(kept->fact, KINDS_RANGED) || !is_only(other->fact, KINDS_RANGED)) return NULL;
    if (operation == OP_REMAINDER) return kept->fact.low >= 0 && kept->fact.high < other->fact.low ? kept : NULL;
    return (operation == OP_MIN ? kept->fact.high <= other->fact.low : kept->fact.low >= other->fact.high) ? kept
                                                                                                           : NULL;
}

static bool is_empty_string(Fact fact) { return fact.kinds == KIND_STRING && fact.text && !fact.text->length; }

static Instruction *fold_arithmetic(Instruction *instruction) {
    Operation operation = instruction->operation;
    for (int i = 0; i < 2 && operation == OP_ADD; i++) {
        Instruction *other = operand(instruction, 1 - i);
        if (!is_empty_string(operand(instruction, i)->fact) || !is_only(other->fact, KINDS_PRIMITIVE)) continue;
        return other->fact.kinds == KIND_STRING ? other : rewritten(instruction, OP_TO_STRING, OPERANDS(other));
    }
    Instruction *kept = beside_neutral(operation, operand(instruction, 0), operand(instruction, 1));
    return kept || !has_trait(operation, COMMUTES)
               ? kept
               : beside_neutral(operation, operand(instruction, 1), operand(instruction, 0));
}

// x ** 2 is the correctly rounded square, as x * x is.
static Instruction *fold_power(Instruction *power) {
    Instruction *base = operand(power, 0), *exponent = operand(power, 1);
    if (is_exactly(base, 2) && is_integer_in(merge_zeros(exponent->fact), 0, 30))
        return rewritten(power, OP_SHIFT_LEFT, OPERANDS(constant_number(program_of(power), 1), exponent));
    if (is_exactly(exponent, 3) && is_integer_in(base->fact, -0x1p17, 0x1p17)) {
        Builder builder = builder_before(power);
        Instruction *square = build_operation(&builder, OP_MULTIPLY, OPERANDS(base, base));
        square->fact = operator_fact(square);
        return rewritten(power, OP_MULTIPLY, OPERANDS(square, base));
    }
    if (!is_only(base->fact, KINDS_NUMERIC) || !is_exactly(exponent, 2)) return NULL;
    return rewritten(power, OP_MULTIPLY, OPERANDS(base, base));
}

// Beside a whole number, a limit with a fraction may as well be whole too.
static Instruction *fold_order(Instruction *comparison) {
    int side = !is_constant(operand(comparison, 0));
    Instruction *limit = operand(comparison, side);
    if (!is_constant(limit) || !may_be(limit->fact, KIND_FRACTION) ||
        !is_only(operand(comparison, !side)->fact, KINDS_NUMERIC & ~KIND_FRACTION))
        return NULL;
    bool rises = (comparison->operation == OP_LESS || comparison->operation == OP_GREATER_EQUAL) == side;
    double whole = rises ? ceil(limit->constant.number) : floor(limit->constant.number);
    comparison->operands.items[side] = constant_number(program_of(comparison), whole + 0.0);
    return NULL;
}

// getUint8 and setUint8 are indexing, where the index is one that both take alike.
static Instruction *fold_native(Instruction *call) {
    bool reads_byte = call->native == &natives[NATIVE_buffer_get];
    if ((reads_byte || call->native == &natives[NATIVE_buffer_set]) && is_int32(operand(call, 1)->fact)) {
        Builder builder = builder_before(call);
        Instruction *access = build_operation(&builder, reads_byte ? OP_GET_BYTE : OP_SET_BYTE, call->operands);
        return reads_byte ? access : constant_undefined(builder.program);
    }
    if (call->native == &natives[NATIVE_index_itself] && is_small_integer(operand(call, 0)->fact))
        return operand(call, 0);
    return is_observable(call) || call->native->flow ? NULL : constant_of_fact(program_of(call), native_fact(call));
}

static Instruction *fold_operator(Instruction *instruction) {
    Instruction *constant = constant_of_fact(program_of(instruction), operator_fact(instruction));
    if (constant && !is_observable(instruction)) return constant;
    Operation operation = instruction->operation;
    Instruction *value = operand(instruction, 0);
    if (is_bitwise(operation)) return fold_bitwise(instruction);
    if (has_trait(operation, ROUNDS)) return fold_rounding(instruction);
    if (has_trait(operation, ORDERS)) return fold_order(instruction);
    switch (operation) {
    case OP_ADD:
    case OP_SUBTRACT:
    case OP_MULTIPLY:
    case OP_DIVIDE:
    case OP_REMAINDER:
    case OP_MIN:
    case OP_MAX: return fold_arithmetic(instruction);
    case OP_POWER: return fold_power(instruction);
    case OP_TO_NUMBER: return is_number(value) ? value : NULL;
    case OP_TO_STRING: return value->fact.kinds == KIND_STRING ? value : NULL;
    case OP_ABS: return is_only(value->fact, KINDS_RANGED) && value->fact.low >= 0 ? value : NULL;
    case OP_FLOOR_DIVIDE:
    case OP_TRUNC_DIVIDE: return fold_division(instruction);
    case OP_LOOSE_EQUAL:
    case OP_STRICT_EQUAL: return fold_equality(instruction);
    case OP_NOT:
        return value->operation == OP_NOT && is_only(operand(value, 0)->fact, KINDS_BOOLEAN) ? operand(value, 0) : NULL;
    default: return NULL;
    }
}

static Instruction *folded(Instruction *instruction, const CompileOptions *options) {
    if (is_operator(instruction->operation)) return fold_operator(instruction);
    switch (instruction->operation) {
    case OP_REFINE: {
        Instruction *value = operand(instruction, 0);
        return is_constant(value) || are_same_facts(value->fact, instruction->fact) ? value : NULL;
    }
    case OP_CHECK_CLASS:
    case OP_CHECK_PRESENT: return fold_check(instruction);
    case OP_CALL_NATIVE: return fold_native(instruction);
    case OP_LENGTH: {
        int length = fixed_length(operand(instruction, 0));
        return length < 0 ? NULL : constant_number(program_of(instruction), length);
    }
    case OP_BRANCH: fold_negations(instruction); return NULL;
    case OP_GET_KEYED:
    case OP_SET_KEYED: bind_container_access(instruction, options); return NULL;
    default: return NULL;
    }
}

void fold_instruction(Instruction *instruction, const CompileOptions *options) {
    FOR_EACH (Instruction *, value, instruction->operands)
        if (!value->fact.kinds) return;
    Instruction *replacement = folded(instruction, options);
    if (replacement) replace_instruction(instruction, replacement);
}
