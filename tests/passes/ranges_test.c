// Arithmetic on facts is sound: for random facts, every result of values drawn from them lies in the result's fact.
#include "compiler/passes/infer/ranges.h"

#include <math.h>
#include <stdio.h>

#include "compiler/ir/operation.h"
#include "compiler/passes/infer/lattice.h"

enum { TRIALS = 30000, MOST_VALUES = 3 };

static uint64_t seed = 1;

static int random_below(int limit) { return (int)((seed = hash_word(seed, 1)) % (uint64_t)limit); }

static double random_number(void) {
    static const double edges[] = {0,   0,   1,      2,      3,      7,      31,     32,     255,   1000,     0.25,
                                   0.5, 1.5, 5e-324, 1e-300, 0x1p30, 0x1p31, 0x1p32, 0x1p53, 1e300, INFINITY, NAN};
    double number = edges[random_below(COUNT(edges))];
    if (!random_below(3)) number += random_below(5) - 2;
    return random_below(3) ? number : -number;
}

static bool admits(Fact fact, double number) {
    Fact own = fact_of_number(number);
    return is_only(own, fact.kinds) && (!may_be(own, KINDS_RANGED) || (fact.low <= number && number <= fact.high));
}

static double extreme(double left, double right, bool is_least) {
    if (isnan(left) || isnan(right)) return NAN;
    if (left == right) return (signbit(left) != 0) == is_least ? left : right;
    return (left < right) == is_least ? left : right;
}

static double bitwise(Operation operation, int32_t left, int32_t right) {
    switch (operation) {
    case OP_BIT_AND: return left & right;
    case OP_BIT_OR: return left | right;
    case OP_BIT_XOR: return left ^ right;
    case OP_SHIFT_LEFT: return (int32_t)((uint32_t)left << (right & 31));
    case OP_SHIFT_RIGHT: return left >> (right & 31);
    case OP_SHIFT_UNSIGNED: return (uint32_t)left >> (right & 31);
    case OP_ROTATE: return (int32_t)((uint32_t)left >> (right & 31) | (uint32_t)left << ((32U - right) & 31));
    case OP_IMUL: return (int32_t)((uint32_t)left * (uint32_t)right);
    default: return wrap_to_int32((double)left / right);
    }
}

// As ECMAScript defines each.
static double apply(Operation operation, double left, double right) {
    switch (operation) {
    case OP_ADD: return left + right;
    case OP_SUBTRACT: return left - right;
    case OP_MULTIPLY: return left * right;
    case OP_DIVIDE: return left / right;
    case OP_REMAINDER: return fmod(left, right);
    case OP_POWER: return pow(left, right);
    case OP_NEGATE: return -left;
    case OP_TO_NUMBER: return left;
    case OP_ABS: return fabs(left);
    case OP_MIN:
    case OP_MAX: return extreme(left, right, operation == OP_MIN);
    case OP_FLOOR: return floor(left);
    case OP_CEIL: return ceil(left);
    case OP_TRUNC: return trunc(left);
    case OP_ROUND: return left - trunc(left) == -0.5 ? trunc(left) : round(left);
    case OP_FLOOR_DIVIDE: return floor(left / right);
    case OP_TRUNC_DIVIDE: return wrap_to_int32(left / right);
    default: return bitwise(operation, wrap_to_int32(left), wrap_to_int32(right));
    }
}

// The bounds, the special values, and something in between.
static double draw(Fact fact) {
    for (;;) {
        double choices[] = {fact.low, fact.high, -0.0, NAN, random_number()};
        double number = choices[random_below(COUNT(choices))];
        if (admits(fact, number)) return number;
    }
}

static Fact random_fact(void) {
    Fact fact = {0};
    for (int count = random_below(MOST_VALUES); count >= 0; count--)
        fact = join_facts(NULL, fact, fact_of_number(random_number()));
    return fact;
}

static bool holds(Operation operation) {
    for (int trial = 0; trial < TRIALS; trial++) {
        Fact left = random_fact();
        Fact right = random_fact();
        double first = draw(left);
        double second = draw(right);
        if (admits(arithmetic_fact(operation, left, right), apply(operation, first, second))) continue;
        printf("FAIL %s: %.17g of %g..%g, and %.17g of %g..%g\n", operation_name(operation), first, left.low, left.high,
               second, right.low, right.high);
        return false;
    }
    printf("ok %s\n", operation_name(operation));
    return true;
}

int main(void) {
    bool all_hold = true;
    for (Operation operation = 0; operation < OPERATION_COUNT; operation++)
        if (is_arithmetic(operation) || is_bitwise(operation)) all_hold &= holds(operation);
    return !all_hold;
}
