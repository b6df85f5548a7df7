// Bounds-check elimination on demand, in the manner of ABCD.
//
// For each access, a search backwards from the index to a `length`, through comparisons, constant steps and phis.
#include "compiler/passes/transform/bounds.h"

#include "compiler/ir/graph.h"
#include "compiler/ir/operation.h"
#include "compiler/passes/analysis/effects.h"
#include "compiler/passes/analysis/history.h"

enum { STEP_LIMIT = 64 };

// In the blocks that `where` dominates, some value is below `limit`, or at most equal to it.
typedef struct Bound {
    Instruction *limit;
    bool is_strict;
    const Block *where;
    const struct Bound *next;
} Bound;

// What is being proved of a phi, and so may be assumed of its value from the iteration before.
typedef struct Assumption {
    const Instruction *phi;
    double slack;
    const struct Assumption *outer;
} Assumption;

typedef struct Prover {
    History history;
    const Bound **bounds;  // by id
    const Instruction *access;
    int steps;
} Prover;

static bool is_whole(const Instruction *value) { return is_integer_in(value->fact, -0x1p52, 0x1p52); }

// A comparison that fails says nothing if either side may be NaN.
static void note_branch(Arena *scratch, Prover *prover, const Block *block) {
    const Block *above = block->predecessors.count == 1 ? block->predecessors.items[0] : NULL;
    const Instruction *test = above && above->last->operation == OP_BRANCH ? operand(above->last, 0) : NULL;
    if (!test) return;
    bool outcome = above->successors.items[0] == block;
    Operation order = test->operation == OP_IS_INDEX && outcome ? OP_LESS : test->operation;
    if (!has_trait(order, ORDERS)) return;
    Kinds allowed = outcome ? KINDS_NUMBER | KIND_UNDEFINED : KINDS_NUMBER & ~KIND_NAN;
    if (!is_only(operand(test, 0)->fact, allowed) || !is_only(operand(test, 1)->fact, allowed)) return;
    bool is_first_lower = (order == OP_LESS || order == OP_LESS_EQUAL) == outcome;
    Instruction *lower = underlying(operand(test, !is_first_lower));
    if (is_constant(lower)) return;
    Bound bound = {operand(test, is_first_lower), (order == OP_LESS || order == OP_GREATER) == outcome, block,
                   prover->bounds[lower->id]};
    prover->bounds[lower->id] = arena_copy(scratch, &bound, sizeof bound);
}

// Inside a phi's loop the length may be another in each iteration, which would break the induction.
static bool is_current_length(const Prover *prover, const Instruction *length, const Assumption *assumed) {
    const Instruction *access = prover->access;
    if (underlying(operand(length, 0)) != underlying(operand(access, 0)) || !dominates(length->block, access->block))
        return false;
    for (; assumed; assumed = assumed->outer)
        if (length->block == assumed->phi->block || !dominates(length->block, assumed->phi->block)) return false;
    StorageSet shrinking = shrinking_of(operand(access, 0)->fact);
    return !may_write_between(prover->history, length, access, &shrinking);
}

static bool fits(Prover *prover, Instruction *value, double slack, const Block *block, const Assumption *assumed);

static bool phi_fits(Prover *prover, const Instruction *phi, double slack, const Assumption *assumed) {
    for (const Assumption *each = assumed; each; each = each->outer)
        if (each->phi == phi) return slack <= each->slack;
    Assumption assumption = {phi, slack, assumed};
    FOR_EACH (Instruction *, choice, phi->operands)
        if (!fits(prover, choice, slack, phi->block->predecessors.items[choice_index], &assumption)) return false;
    return true;
}

static bool result_fits(Prover *prover, const Instruction *value, double slack, const Block *block,
                        const Assumption *assumed) {
    Operation operation = value->operation;
    if (operation == OP_LENGTH) return slack <= 0 && is_current_length(prover, value, assumed);
    if (operation == OP_PHI) return phi_fits(prover, value, slack, assumed);
    if (!is_converting(operation) || value->operands.count != 2 || !is_whole(operand(value, 0)) ||
        !is_whole(operand(value, 1)))
        return false;
    Instruction *left = operand(value, 0);
    Instruction *right = operand(value, 1);
    bool is_natural = is_integer_in(left->fact, 0, INT32_MAX);
    switch (operation) {
    case OP_ADD:
        return fits(prover, left, slack + right->fact.high, block, assumed) ||
               fits(prover, right, slack + left->fact.high, block, assumed);
    case OP_SUBTRACT: return fits(prover, left, slack - right->fact.low, block, assumed);
    case OP_MIN: return fits(prover, left, slack, block, assumed) || fits(prover, right, slack, block, assumed);
    case OP_REMAINDER: return right->fact.low > 0 && fits(prover, right, slack - 1, block, assumed);
    case OP_SHIFT_RIGHT:
    case OP_BIT_AND: return is_natural && fits(prover, left, slack, block, assumed);
    default: return false;
    }
}

// Whether value + slack is at most the length, in the block.
static bool fits(Prover *prover, Instruction *value, double slack, const Block *block, const Assumption *assumed) {
    if (!is_only(value->fact, KINDS_NUMBER | KIND_UNDEFINED)) return false;
    if (is_whole(value) && value->fact.high + slack <= MAX(fixed_length(operand(prover->access, 0)), 0)) return true;
    bool is_integer = !may_be(value->fact, KIND_FRACTION);
    value = underlying(value);
    if (is_constant(value)) return false;
    for (const Bound *bound = prover->bounds[value->id]; bound && prover->steps++ < STEP_LIMIT; bound = bound->next)
        if (dominates(bound->where, block) &&
            fits(prover, bound->limit, slack - (bound->is_strict && is_integer), block, assumed))
            return true;
    return prover->steps++ < STEP_LIMIT && result_fits(prover, value, slack, block, assumed);
}

static bool needs_proof(const Instruction *access) {
    if (payload_of(access->operation) != PAYLOAD_BOUNDS || access->in_bounds) return false;
    Fact index = fact_without(operand(access, 1)->fact, KIND_MINUS_ZERO);
    return index.kinds == KIND_INTEGER && index.low >= 0;
}

static void prove_in_function(Function *function) {
    Arena scratch = {0};
    Prover prover = {.bounds = NEW_ARRAY(&scratch, const Bound *, function->value_count)};
    FOR_EACH (Block *, block, function->blocks) note_branch(&scratch, &prover, block);
    FOR_EACH (Block *, block, function->blocks)
        FOR_EACH_INSTRUCTION (access, block) {
            if (!needs_proof(access)) continue;
            if (!prover.history.after) prover.history = find_history(&scratch, function);
            prover.access = access;
            prover.steps = 0;
            access->in_bounds = fits(&prover, operand(access, 1), 1, block, NULL);
            if (access->in_bounds && access->operation == OP_CHAR_CODE_AT)
                access->fact = fact_without(access->fact, KIND_NAN);
        }
    arena_release(&scratch);
}

void prove_bounds(Program *program, const CompileOptions *options) {
    (void)options;
    summarize_effects(program);
    FOR_EACH (Function *, function, program->functions) prove_in_function(function);
}
