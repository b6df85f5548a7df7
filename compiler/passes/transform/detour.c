// Builds a detour: straight code with guards, and if there are any, a cold block and a phi where the two meet.
#include "compiler/passes/transform/detour.h"

#include "compiler/ir/copy.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/operation.h"
#include "compiler/passes/analysis/demand.h"
#include "compiler/passes/infer/lattice.h"
#include "compiler/passes/infer/operators.h"
#include "compiler/passes/infer/ranges.h"

Detour begin_detour(Instruction *original) { return (Detour){original, .builder = builder_before(original)}; }

static Instruction *value_of(const Detour *detour, Term term) {
    return term.value ? term.value : constant_number(detour->builder.program, term.fact.low);
}

static Term built(Detour *detour, Operation operation, Term left, Term right, Fact fact) {
    if (!detour->original) return (Term){NULL, fact};
    Instruction *value = build_operation(&detour->builder, operation, OPERANDS(value_of(detour, left)));
    if (operand_count_of(operation) == 2) add_operand(value, value_of(detour, right));
    value->fact = fact;
    return term_of(value);
}

// A product is taken by its low word, which is all of it unless it overflows, and is never -0.
Term combine_terms(Detour *detour, Operation operation, Term left, Term right) {
    if (is_comparison(operation)) return built(detour, operation, left, right, fact_of_kinds(KINDS_BOOLEAN));
    Fact fact = arithmetic_fact(operation, left.fact, right.fact);
    detour->overflows |= is_arithmetic(operation) && !is_int32(as_integers(fact)) && !is_uint32(as_integers(fact));
    if (is_fixed((Term){NULL, merge_zeros(fact)})) return fixed_term(merge_zeros(fact).low);
    if (operation == OP_MULTIPLY && is_fixed(left) && left.fact.low == 1) return right;
    if (is_fixed(right) && right.fact.low == (operation == OP_MULTIPLY) && has_trait(operation, WRAPS)) return left;
    if (operation != OP_MULTIPLY) return built(detour, operation, left, right, fact);
    detour->overflows |= !is_int32(as_integers(fact));
    return built(detour, OP_IMUL, left, right, merge_zeros(fact));
}

Term call_on_terms(Detour *detour, NativeId native, const Term *terms, int count, Fact result) {
    if (!detour->original) return (Term){NULL, result};
    InstructionList arguments = {0};
    for (int i = 0; i < count; i++) PUSH(detour->builder.program->arena, arguments, value_of(detour, terms[i]));
    Instruction *call = build_call_native(&detour->builder, &natives[native], arguments);
    call->fact = result;
    return term_of(call);
}

static void add_guard(Detour *detour, Operation guard, Term term, Term other) {
    detour->guard_count++;
    if (!detour->original) return;
    if (!detour->cold) detour->cold = new_block(detour->builder.function);
    build_guard(&detour->builder, guard, value_of(detour, term),
                operand_count_of(guard) == 2 ? value_of(detour, other) : NULL, detour->cold);
}

static Term refined(Detour *detour, Term term, Fact fact) {
    detour->overflows |= !fact.kinds;
    Term name = built(detour, OP_REFINE, term, term, fact);
    if (name.value) name.value->relation = (Relation){.test = OP_REFINE};
    return name;
}

Term guard_term(Detour *detour, Operation guard, Term term, Term other) {
    if (guard_fact(guard, term.fact, other.fact).kinds == KIND_TRUE) return term;
    add_guard(detour, guard, term, other);
    return refined(detour, term, guarded_part(guard, term.fact, other.fact));
}

Term positive_term(Detour *detour, Term term) {
    Fact fact = as_integers(term.fact);
    if (fact.low > 0) return term;
    add_guard(detour, OP_IS_INDEX, fixed_term(0), term);
    return refined(detour, term, fact_of_integers(1, MIN(fact.high, INT32_MAX)));
}

static Instruction *copy_tree(Block *block, Instruction *root, InstructionList tree) {
    FOR_EACH (Instruction *, node, tree) {
        if (node != underlying(root)) continue;
        Instruction *operands[2];
        FOR_EACH (Instruction *, value, node->operands) operands[value_index] = copy_tree(block, value, tree);
        Instruction *copy = append_copy(block, node);
        for (int i = 0; i < node->operands.count; i++) copy->operands.items[i] = operands[i];
        return copy;
    }
    return root;
}

Instruction *end_detour(Detour *detour, Term result, Instruction *old, InstructionList tree) {
    Instruction *quick = value_of(detour, result);
    if (!detour->cold) return quick;
    Builder builder = detour->builder;
    builder.before = NULL;
    Block *join = split_block(detour->original);
    build_jump(&builder, join);
    Instruction *phi = add_phi(join), *slow = copy_tree(detour->cold, old, tree);
    builder.block = detour->cold;
    if (old != detour->original) {
        slow = build_operation(&builder, OP_BIT_OR, OPERANDS(slow, constant_number(builder.program, 0)));
        slow->fact = operator_fact(slow);
    }
    build_jump(&builder, join);
    add_operand(phi, quick);
    add_operand(phi, slow);
    phi->fact = join_facts(NULL, quick->fact, slow->fact);
    return phi;
}
