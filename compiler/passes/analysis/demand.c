// Demand analysis: a backward dataflow, by worklist, from each user to its operands.
//
// Every value starts at the least demand and rises with its users', so loops keep the optimistic answer.
#include "compiler/passes/analysis/demand.h"

#include "compiler/ir/operation.h"

Fact as_integers(Fact fact) {
    Kinds small = KIND_MINUS_ZERO | KIND_NULL | KINDS_BOOLEAN;
    if (!may_be(fact, small)) return fact;
    bool is_ranged = may_be(fact, KINDS_RANGED);
    double high = may_be(fact, KIND_TRUE);
    fact.low = is_ranged ? MIN(fact.low, 0) : 0;
    fact.high = is_ranged ? MAX(fact.high, high) : high;
    fact.kinds = (fact.kinds & ~small) | KIND_INTEGER;
    return fact;
}

bool is_safe_integer(Fact fact) { return is_integer_in(as_integers(fact), 1 - 0x1p53, 0x1p53 - 1); }

bool is_likely_integer(Fact fact) {
    return may_be_small_integer(fact) && !may_be(fact, KIND_FRACTION) && is_only(fact, KINDS_NUMBER | KINDS_NULLISH);
}

bool truncates(const Instruction *user, int index) {
    if (user->operation == OP_CALL_NATIVE)
        return user->native->parameters[index] == N_INT || user->native->parameters[index] == N_UINT;
    return is_bitwise(user->operation) || (user->operation == OP_SET_BYTE && index == 2);
}

bool can_wrap(const Instruction *instruction) {
    if (!has_trait(instruction->operation, WRAPS)) return false;
    FOR_EACH (Instruction *, value, instruction->operands)
        if (!is_safe_integer(value->fact)) return false;
    return is_safe_integer(instruction->fact);
}

// An object's valueOf may give -0, and so may the text "-0".
static bool may_become_minus_zero(const Instruction *value) {
    return may_be(value->fact, KIND_MINUS_ZERO | KIND_STRING | KINDS_OBJECT);
}

// `own` is the demand on the user's result.
static Demand demand_on(const Instruction *user, int index, Demand own, WrapTest *wraps) {
    Operation operation = user->operation;
    if (truncates(user, index) || (own == DEMAND_LOW_BITS && wraps(user))) return DEMAND_LOW_BITS;
    if (is_comparison(operation)) return DEMAND_UNSIGNED_ZERO;
    Demand inherited = MAX(own, DEMAND_UNSIGNED_ZERO);
    switch (operation) {
    case OP_PHI:
    case OP_REFINE: return own;
    // The sign of a zero shows in a sum only when both terms are -0.
    case OP_ADD: return may_become_minus_zero(operand(user, 1 - index)) ? inherited : DEMAND_UNSIGNED_ZERO;
    case OP_SUBTRACT: return index == 1 && !may_become_minus_zero(operand(user, 0)) ? DEMAND_UNSIGNED_ZERO : inherited;
    case OP_DIVIDE:
    case OP_FLOOR_DIVIDE: return index == 0 ? inherited : DEMAND_EXACT;
    case OP_MULTIPLY:
    case OP_REMAINDER:
    case OP_NEGATE:
    case OP_MIN:
    case OP_MAX:
    case OP_FLOOR:
    case OP_CEIL:
    case OP_TRUNC:
    case OP_ROUND: return inherited;
    case OP_ABS:
    case OP_TRUNC_DIVIDE:
    case OP_IS_NARROW:
    case OP_IS_INDEX:
    case OP_PRODUCT_FITS:
    case OP_NOT:
    case OP_BRANCH:
    case OP_TO_STRING:
    case OP_CHAR_CODE_AT:
    case OP_GET_ELEMENT:
    case OP_GET_BYTE:
    case OP_SET_BYTE: return DEMAND_UNSIGNED_ZERO;
    case OP_SET_ELEMENT: return index == 1 ? DEMAND_UNSIGNED_ZERO : DEMAND_EXACT;
    case OP_CALL_NATIVE: return user->native->parameters[index] == N_INDEX ? DEMAND_UNSIGNED_ZERO : DEMAND_EXACT;
    default: return DEMAND_EXACT;
    }
}

Demand *find_demands(Arena *arena, const Function *function, WrapTest *wraps) {
    Demand *demands = NEW_ARRAY(arena, Demand, function->value_count);
    InstructionList work = {0};
    FOR_EACH (Block *, block, function->blocks)
        FOR_EACH_INSTRUCTION (instruction, block) PUSH(arena, work, instruction);
    while (work.count) {
        const Instruction *user = POP(work);
        FOR_EACH (Instruction *, value, user->operands) {
            if (is_constant(value)) continue;
            Demand demand = demand_on(user, value_index, demands[user->id], wraps);
            if (demand <= demands[value->id]) continue;
            demands[value->id] = demand;
            PUSH(arena, work, value);
        }
    }
    return demands;
}
