// Long products without doubles.
//
// With a constant factor and modulus, Shoup's method finds the quotient, to within one, as the high word of a single
// product by a constant. The rest goes to natives that work in 64 bits.
#include "compiler/passes/transform/products.h"

#include <math.h>

#include "compiler/ir/edit.h"
#include "compiler/ir/operation.h"
#include "compiler/passes/analysis/demand.h"
#include "compiler/passes/infer/ranges.h"
#include "compiler/passes/transform/detour.h"

// left * right + added, where the right factor is the constant if there is one.
typedef struct Product {
    Term left, right, added;
    Instruction *nodes[3];
    int node_count;
} Product;

static bool match_product(Instruction *value, Product *product) {
    *product = (Product){.added = fixed_term(0)};
    value = underlying(value);
    if (value->operation == OP_ADD) {
        int side = underlying(operand(value, 0))->operation != OP_MULTIPLY;
        product->nodes[product->node_count++] = value;
        product->added = term_of(operand(value, !side));
        value = underlying(operand(value, side));
    }
    if (value->operation != OP_MULTIPLY) return false;
    product->nodes[product->node_count++] = value;
    int side = is_constant(operand(value, 0));
    product->left = term_of(operand(value, side));
    product->right = term_of(operand(value, !side));
    return true;
}

static Term natural_term(Detour *detour, Term term) {
    if (is_uint32(term.fact)) return term;
    detour->overflows |= !is_likely_integer(term.fact);
    if (is_uint32(fact_without(term.fact, KIND_UNDEFINED))) return guard_term(detour, OP_IS_DEFINED, term, term);
    return guard_term(detour, OP_IS_INDEX, guard_term(detour, OP_IS_INT32, term, term), fixed_term(INT32_MAX));
}

static Term low_word(Detour *detour, Operation operation, Term left, Term right) {
    bool overflowed = detour->overflows;
    Term word = combine_terms(detour, OP_SHIFT_UNSIGNED, combine_terms(detour, operation, left, right), fixed_term(0));
    detour->overflows = overflowed;
    return word;
}

static Term remainder_by_constants(Detour *detour, Product product, Term modulus) {
    uint64_t divisor = (uint64_t)modulus.fact.low, factor = (uint64_t)product.right.fact.low % divisor;
    uint64_t scaled = (factor << 32) / divisor;
    Term quotient = call_on_terms(detour, NATIVE_uint32_multiply_high,
                                  (Term[]){product.left, fixed_term((double)scaled)}, 2, fact_of_native_type(N_UINT));
    Term whole = combine_terms(detour, OP_IMUL, product.left, fixed_term((double)factor));
    Term near = low_word(detour, OP_SUBTRACT, whole, combine_terms(detour, OP_IMUL, quotient, modulus));
    Term rest = call_on_terms(detour, NATIVE_uint32_remainder, (Term[]){near, modulus}, 2,
                              fact_of_integers(0, modulus.fact.low - 1));
    if (is_fixed(product.added) && product.added.fact.low == 0) return rest;
    return call_on_terms(detour, NATIVE_uint32_remainder,
                         (Term[]){combine_terms(detour, OP_ADD, rest, product.added), modulus}, 2, rest.fact);
}

// The natives round in signed words of 64 bits.
static bool is_within_natives(Product product) {
    return fmax(product.left.fact.high, -product.left.fact.low) * product.right.fact.high < 0x1.8p62;
}

static Term remainder_of(Detour *detour, Product product, Term modulus) {
    product.left = natural_term(detour, product.left);
    product.right = natural_term(detour, product.right);
    product.added = natural_term(detour, product.added);
    int exponent;
    bool is_mask = is_fixed(modulus) && frexp(modulus.fact.low, &exponent) == 0.5 && modulus.fact.low <= 0x1p32;
    if (!is_mask) modulus = positive_term(detour, natural_term(detour, modulus));
    detour->overflows |= !is_within_natives(product);
    if (detour->overflows) return modulus;
    Term terms[] = {product.left, product.right, product.added, modulus};
    bool is_exact = product.left.fact.high * product.right.fact.high + product.added.fact.high < 0x1p53;
    if (is_mask) {
        Term word = is_exact
                        ? low_word(detour, OP_ADD, combine_terms(detour, OP_IMUL, terms[0], terms[1]), terms[2])
                        : call_on_terms(detour, NATIVE_uint32_multiply_rounded, terms, 3, fact_of_native_type(N_UINT));
        return modulus.fact.low == 0x1p32 ? word
                                          : combine_terms(detour, OP_BIT_AND, word, fixed_term(modulus.fact.low - 1));
    }
    if (is_exact && is_fixed(product.right) && is_fixed(modulus) && is_int32(modulus.fact) &&
        is_int32(product.added.fact))
        return remainder_by_constants(detour, product, modulus);
    return call_on_terms(detour, NATIVE_uint32_multiply_remainder, terms, 4,
                         fact_of_integers(0, modulus.fact.high - 1));
}

static Term low_word_of(Detour *detour, Product product) {
    bool is_signed = is_int32(product.left.fact) || product.left.fact.low < 0;
    if (is_signed)
        detour->overflows |=
            !is_likely_integer(product.left.fact) || !is_int32(fact_within(product.left.fact, KINDS_RANGED));
    product.left =
        is_signed ? guard_term(detour, OP_IS_INT32, product.left, product.left) : natural_term(detour, product.left);
    product.right = natural_term(detour, product.right);
    Term terms[] = {product.left, product.right, natural_term(detour, product.added)};
    detour->overflows |= !is_within_natives(product);
    return call_on_terms(detour, is_signed ? NATIVE_int32_multiply_rounded : NATIVE_uint32_multiply_rounded, terms, 3,
                         fact_of_native_type(is_signed ? N_INT : N_UINT));
}

// A product of unbounded numbers is more likely to be small, unless a constant says otherwise.
static bool is_likely_long(Product product, const Instruction *modulus) {
    enum { LONG_FACTOR = 1 << 14 };
    Fact left = product.left.fact, right = product.right.fact;
    if (!modulus)
        return is_fixed(product.right) && right.low > 0x1p21 && fmax(left.high, -left.low) * right.low >= 0x1p53;
    if (left.high * right.high + product.added.fact.high <= UINT32_MAX) return false;
    if (is_fixed(product.right))
        return right.low >= LONG_FACTOR || (is_constant(modulus) && modulus->fact.low * right.low > 0x1p31);
    return is_constant(modulus) && modulus->fact.low > 0x1p16;
}

static Term compute(Detour *detour, Product product, Instruction *modulus) {
    return modulus ? remainder_of(detour, product, term_of(modulus)) : low_word_of(detour, product);
}

static bool compute_operand(Instruction *user, int index, Instruction *modulus, bool may_guard) {
    Product product;
    if (!match_product(operand(user, index), &product) || !is_likely_long(product, modulus)) return false;
    Detour detour = {0};
    compute(&detour, product, modulus);
    if (detour.overflows || (detour.guard_count && !may_guard)) return false;
    detour = begin_detour(user);
    Term result = compute(&detour, product, modulus);
    Instruction *old = product.nodes[product.node_count++] = modulus ? user : underlying(operand(user, index));
    Instruction *value = end_detour(&detour, result, old, (InstructionList){product.nodes, product.node_count, 0});
    if (modulus)
        replace_instruction(user, value);
    else
        user->operands.items[index] = value;
    return true;
}

bool compute_long_product(Instruction *user, bool may_guard) {
    if (user->operation == OP_REMAINDER) return compute_operand(user, 0, operand(user, 1), may_guard);
    for (int i = 0; i < user->operands.count; i++)
        if (truncates(user, i) && compute_operand(user, i, NULL, may_guard)) return true;
    return false;
}
