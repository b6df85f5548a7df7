// Rational arithmetic in place of floating point, with a running bound on the error.
//
// From each instruction that rounds, a walk down the operators finds the formula. Its leaves are integers and constants
// such as 0.1 that stand for a simple fraction. Each node becomes a numerator and a positive denominator. Trials with
// ever narrower leaves find the widest for which no word overflows, and then the code is built.
#include "compiler/passes/transform/ratios.h"

#include <math.h>

#include "compiler/ir/edit.h"
#include "compiler/ir/graph.h"
#include "compiler/ir/operation.h"
#include "compiler/ir/ssa.h"
#include "compiler/passes/analysis/demand.h"
#include "compiler/passes/transform/detour.h"
#include "compiler/passes/transform/products.h"

enum { NODE_LIMIT = 8, DENOMINATOR_LIMIT = 1 << 16, FEWEST_BITS = 11, WORD_BITS = 32 };

// Twice the most by which one operation on doubles can be off, as a share of its result.
static const double ROUNDING = 0x1p-52;

// How the double compares with the true value.
typedef enum Fidelity {
    EXACT,
    DIVIDED,  // exact whenever the true value's denominator is a power of two, as it is on a boundary
    ROUGH,
} Fidelity;

typedef struct Ratio {
    Term above, below;
    Fidelity fidelity;
    double error;
} Ratio;

// What becomes of the formula `left OPERATOR right`, or of `left` alone.
typedef struct Use {
    Instruction *user, *replaced;
    Operation rounding;  // floor, ceil, trunc, round or a comparison
    Instruction *left, *right;
    bool minds_zero_sign;
} Use;

typedef struct Formula {
    Detour detour;
    const Use *use;
    int bits;  // of the leaves
    Instruction *nodes[NODE_LIMIT + 1];
    int node_count;
    bool is_impossible;
} Formula;

static double greatest_common_divisor(double a, double b) {
    return b == 0 ? a : greatest_common_divisor(b, fmod(a, b));
}

static bool is_power_of_two(Term term) {
    int exponent;
    return is_fixed(term) && frexp(fabs(term.fact.low), &exponent) == 0.5;
}

static double magnitude_of(Ratio ratio) {
    return fmax(fabs(ratio.above.fact.low), fabs(ratio.above.fact.high)) / ratio.below.fact.low;
}

static Ratio impossible(Formula *formula) {
    formula->is_impossible = true;
    return (Ratio){fixed_term(1), .below = fixed_term(1)};
}

// By continued fractions.
static Ratio constant_ratio(Formula *formula, double number) {
    double above[] = {0, 1}, below[] = {1, 0};
    for (double rest = fabs(number); above[1] <= INT32_MAX && below[1] <= DENOMINATOR_LIMIT && isfinite(rest);) {
        double whole = floor(rest), next_above = whole * above[1] + above[0], next_below = whole * below[1] + below[0];
        if (next_above / next_below == fabs(number) && next_above <= INT32_MAX && next_below <= DENOMINATOR_LIMIT) {
            bool is_exact = is_power_of_two(fixed_term(next_below));
            return (Ratio){fixed_term(copysign(next_above, number) + 0.0), fixed_term(next_below),
                           is_exact ? EXACT : ROUGH, is_exact ? 0 : fabs(number) * ROUNDING};
        }
        above[0] = above[1], above[1] = next_above;
        below[0] = below[1], below[1] = next_below;
        rest = 1 / (rest - whole);
    }
    return impossible(formula);
}

static Ratio leaf_ratio(Formula *formula, Instruction *leaf) {
    if (is_constant(leaf) && is_only(leaf->fact, KINDS_RANGED)) return constant_ratio(formula, leaf->constant.number);
    Term term = term_of(leaf);
    if (!is_likely_integer(term.fact)) return impossible(formula);
    bool is_word = is_only(term.fact, KINDS_NUMBER) &&
                   is_int32(formula->use->minds_zero_sign ? term.fact : as_integers(term.fact));
    if (!is_word) term = guard_term(&formula->detour, OP_IS_SMALL, term, term);
    if (formula->bits < WORD_BITS) term = guard_term(&formula->detour, OP_IS_NARROW, term, fixed_term(formula->bits));
    return (Ratio){term, fixed_term(1), EXACT, 0};
}

static Term times(Formula *formula, Term left, Term right) {
    return combine_terms(&formula->detour, OP_MULTIPLY, left, right);
}

// Divides out what two constants have in common.
static void cancel(Term *first, Term *second) {
    if (!is_fixed(*first) || !is_fixed(*second) || first->fact.low == 0) return;
    double common = greatest_common_divisor(fabs(first->fact.low), fabs(second->fact.low));
    *first = fixed_term(first->fact.low / common);
    *second = fixed_term(second->fact.low / common);
}

static Ratio sum_of(Formula *formula, Operation operation, Ratio left, Ratio right) {
    Term for_right = left.below, for_left = right.below;
    cancel(&for_right, &for_left);
    Term first = times(formula, left.above, for_left), second = times(formula, right.above, for_right);
    Ratio sum = {combine_terms(&formula->detour, operation, first, second), times(formula, left.below, for_left),
                 left.fidelity && right.fidelity ? ROUGH : MAX(left.fidelity, right.fidelity),
                 left.error + right.error};
    return sum;
}

static bool only_scales(Ratio factor) { return is_power_of_two(factor.above) && is_power_of_two(factor.below); }

static Ratio product_of(Formula *formula, Ratio left, Ratio right) {
    double error = magnitude_of(left) * right.error + magnitude_of(right) * left.error + left.error * right.error;
    Fidelity worse = MAX(left.fidelity, right.fidelity);
    Fidelity fidelity = worse == EXACT || only_scales(left) || only_scales(right) ? worse : ROUGH;
    cancel(&left.above, &right.below);
    cancel(&right.above, &left.below);
    Term above = times(formula, left.above, right.above);
    return (Ratio){above, times(formula, left.below, right.below), fidelity, error};
}

static Ratio negation_of(Formula *formula, Ratio ratio) {
    ratio.above = combine_terms(&formula->detour, OP_SUBTRACT, fixed_term(0), ratio.above);
    return ratio;
}

static Ratio quotient_of(Formula *formula, Ratio left, Ratio right) {
    if (right.above.fact.high < 0) return quotient_of(formula, negation_of(formula, left), negation_of(formula, right));
    Term positive = positive_term(&formula->detour, right.above);
    double least = positive.fact.low / right.below.fact.high;
    if (!positive.fact.kinds || least <= 2 * right.error) return impossible(formula);
    // A quotient that was rounded may have an inverse that is whole, as 1 / 93 has.
    Ratio inverse = {right.below, positive, right.fidelity == EXACT ? EXACT : ROUGH, 2 * right.error / (least * least)};
    Ratio quotient = product_of(formula, left, inverse);
    if (quotient.fidelity == EXACT && !is_power_of_two(positive)) quotient.fidelity = DIVIDED;
    return quotient;
}

static bool is_node(const Instruction *value) {
    Operation operation = value->operation;
    return (has_trait(operation, WRAPS) || operation == OP_DIVIDE) && may_be(value->fact, KIND_FRACTION);
}

static Ratio ratio_of(Formula *formula, Instruction *value);

static Ratio ratio_of_operator(Formula *formula, Operation operation, Instruction *first, Instruction *second) {
    Ratio left = ratio_of(formula, first);
    if (operation == OP_NEGATE) return negation_of(formula, left);
    Ratio right = ratio_of(formula, second);
    if (formula->detour.overflows) return left;
    Ratio ratio = operation == OP_MULTIPLY ? product_of(formula, left, right)
                  : operation == OP_DIVIDE ? quotient_of(formula, left, right)
                                           : sum_of(formula, operation, left, right);
    formula->detour.overflows |= !is_int32(as_integers(ratio.above.fact)) || !is_int32(ratio.below.fact);
    if (ratio.fidelity != EXACT) ratio.error += (magnitude_of(ratio) + ratio.error) * ROUNDING;
    return ratio;
}

static Ratio ratio_of(Formula *formula, Instruction *value) {
    Instruction *node = underlying(value);
    if (!is_node(node)) return leaf_ratio(formula, value);
    if (formula->node_count == NODE_LIMIT) return impossible(formula);
    formula->nodes[formula->node_count++] = node;
    return ratio_of_operator(formula, node->operation, operand(node, 0), LAST(node->operands));
}

static void require_other_than_zero(Detour *detour, Term term) {
    if (term.fact.low < 0) term = combine_terms(detour, OP_ABS, term, term);
    detour->overflows |= !is_int32(as_integers(term.fact));
    positive_term(detour, term);
}

static Term quotient_by(Detour *detour, Operation rounding, Term above, Term below) {
    detour->overflows |= !is_int32(as_integers(above.fact));
    if (rounding == OP_TRUNC || above.fact.low >= 0) return combine_terms(detour, OP_IDIV, above, below);
    if (is_power_of_two(below)) return combine_terms(detour, OP_SHIFT_RIGHT, above, fixed_term(log2(below.fact.low)));
    return combine_terms(detour, OP_FLOOR_DIVIDE, above, below);
}

// A result of zero has the sign of the formula's value, which if it is zero itself may have either: rough
// doubles can miss it on both sides.
static void rule_out_minus_zero(Formula *formula, Ratio ratio, Term result) {
    const Use *use = formula->use;
    Detour *detour = &formula->detour;
    bool zero_has_sign = use->right || ratio.fidelity == ROUGH || may_be(use->left->fact, KIND_MINUS_ZERO);
    if (!zero_has_sign && (use->rounding == OP_FLOOR || ratio.above.fact.low >= 0)) return;
    Term reversed = combine_terms(detour, OP_SUBTRACT, fixed_term(zero_has_sign ? 0 : -1), ratio.above);
    detour->overflows |= !is_int32(as_integers(reversed.fact));
    Term is_positive = combine_terms(detour, OP_SHIFT_UNSIGNED, reversed, fixed_term(31));
    positive_term(detour, combine_terms(detour, OP_BIT_OR, combine_terms(detour, OP_ABS, result, result), is_positive));
}

static Term round_ratio(Formula *formula, Ratio ratio) {
    Detour *detour = &formula->detour;
    Operation rounding = formula->use->rounding;
    Term above = ratio.above, below = ratio.below;
    if (rounding == OP_ROUND)
        above = combine_terms(detour, OP_ADD, above, combine_terms(detour, OP_SHIFT_RIGHT, below, fixed_term(1)));
    if (rounding == OP_CEIL) above = combine_terms(detour, OP_SUBTRACT, above, fixed_term(ratio.fidelity != ROUGH));
    Term result = quotient_by(detour, rounding, above, below);
    bool has_halves = !is_fixed(below) || fmod(below.fact.low, 2) == 0;
    if (ratio.fidelity == ROUGH && (rounding != OP_ROUND || has_halves)) {
        Term taken = combine_terms(detour, OP_IMUL, result, below);
        bool overflowed = detour->overflows;
        Term left = combine_terms(detour, OP_BIT_OR, combine_terms(detour, OP_SUBTRACT, above, taken), fixed_term(0));
        if (rounding == OP_TRUNC && above.fact.low < 0)
            left = combine_terms(detour, OP_BIT_OR, combine_terms(detour, OP_ABS, left, left), fixed_term(0));
        positive_term(detour, left);
        detour->overflows = overflowed;  // the low word of a remainder is all of it
    }
    if (rounding == OP_CEIL) result = combine_terms(detour, OP_ADD, result, fixed_term(1));
    if (formula->use->minds_zero_sign) rule_out_minus_zero(formula, ratio, result);
    return result;
}

static Term evaluate(Formula *formula) {
    const Use *use = formula->use;
    Operation last = is_comparison(use->rounding) ? OP_SUBTRACT : OP_DIVIDE;
    Ratio ratio = use->right ? ratio_of_operator(formula, last, use->left, use->right) : ratio_of(formula, use->left);
    formula->detour.overflows |= !(4 * ratio.error * ratio.below.fact.high < 1);
    if (formula->is_impossible || formula->detour.overflows) return ratio.above;
    if (!is_comparison(use->rounding)) return round_ratio(formula, ratio);
    if (ratio.fidelity == ROUGH) require_other_than_zero(&formula->detour, ratio.above);
    return combine_terms(&formula->detour, use->rounding, ratio.above, fixed_term(0));
}

// Returns whether it changed the code.
static bool compute_use(const Use *use, bool may_guard, int index) {
    Formula formula;
    for (int bits = WORD_BITS;; bits--) {
        formula = (Formula){.use = use, .bits = bits};
        evaluate(&formula);
        if (formula.is_impossible || bits < FEWEST_BITS || (formula.detour.guard_count && !may_guard)) return false;
        if (!formula.detour.overflows) break;
    }
    formula = (Formula){begin_detour(use->user), use, .bits = formula.bits};
    Term result = evaluate(&formula);
    formula.nodes[formula.node_count++] = use->replaced;
    Instruction *value =
        end_detour(&formula.detour, result, use->replaced, (InstructionList){formula.nodes, formula.node_count, 0});
    if (use->replaced == use->user)
        replace_instruction(use->user, value);
    else
        use->user->operands.items[index] = value;
    return true;
}

static bool has_node(const Instruction *user) {
    FOR_EACH (Instruction *, value, user->operands)
        if (is_node(underlying(value))) return true;
    return false;
}

// Of floor_divide and trunc_divide, which on integers are quick as they are.
static bool has_fraction(const Instruction *division) {
    return may_be(operand(division, 0)->fact, KIND_FRACTION) || may_be(operand(division, 1)->fact, KIND_FRACTION);
}

static bool compute_in(Instruction *user, Demand demand, bool may_guard) {
    Operation operation = user->operation;
    bool minds_sign = demand == DEMAND_EXACT && may_be(user->fact, KIND_MINUS_ZERO);
    if (operation == OP_FLOOR_DIVIDE || operation == OP_TRUNC_DIVIDE) {
        Use use = {
            user,      user, operation == OP_FLOOR_DIVIDE ? OP_FLOOR : OP_TRUNC, operand(user, 0), operand(user, 1),
            minds_sign};
        return has_fraction(user) && compute_use(&use, may_guard, 0);
    }
    if (!has_node(user)) return false;
    if (has_trait(operation, ROUNDS))
        return compute_use(&(Use){user, user, operation, operand(user, 0), NULL, minds_sign}, may_guard, 0);
    if (is_comparison(operation))
        return is_only(operand(user, 0)->fact, KINDS_NUMBER) && is_only(operand(user, 1)->fact, KINDS_NUMBER) &&
               compute_use(&(Use){user, user, operation, operand(user, 0), operand(user, 1), false}, may_guard, 0);
    bool has_changed = false;
    FOR_EACH (Instruction *, value, user->operands)
        if (is_node(underlying(value)) && truncates(user, value_index))
            has_changed |=
                compute_use(&(Use){user, underlying(value), OP_TRUNC, value, NULL, false}, may_guard, value_index);
    return has_changed;
}

static void compute_in_function(Function *function) {
    Arena scratch = {0};
    const Demand *demands = find_demands(&scratch, function, can_wrap);
    InstructionList users = {0};
    bool *is_in_hot_code = NEW_ARRAY(&scratch, bool, function->value_count);
    FOR_EACH (Block *, block, function->blocks)
        FOR_EACH_INSTRUCTION (user, block) {
            PUSH(&scratch, users, user);
            is_in_hot_code[user->id] = is_hot(block);
        }
    bool has_changed = false;
    FOR_EACH (Instruction *, user, users) {
        update_operands(user);
        has_changed |= compute_long_product(user, is_in_hot_code[user->id]) ||
                       compute_in(user, demands[user->id], is_in_hot_code[user->id]);
    }
    arena_release(&scratch);
    if (!has_changed) return;
    apply_replacements(function);
    analyze_graph(function);
    remove_dead_code(function);
}

void compute_ratios(Program *program, const CompileOptions *options) {
    (void)options;
    FOR_EACH (Function *, function, program->functions) compute_in_function(function);
}
