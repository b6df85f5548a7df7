// Interval arithmetic for JavaScript's operators.
//
// Each operator takes its operands' ranges with -0 counted as 0, and decides -0 and NaN apart from the range.
#include "compiler/passes/infer/ranges.h"

#include <math.h>

#include "compiler/ir/operation.h"
#include "compiler/passes/infer/lattice.h"

static Fact any_int32(void) { return fact_of_integers(INT32_MIN, INT32_MAX); }
static Fact join(Fact first, Fact second) { return join_facts(NULL, first, second); }

Fact as_number(Fact fact) {
    if (is_only(fact, KINDS_NUMBER)) return fact;
    if (!is_only(fact, KINDS_NUMERIC)) return fact_of_kinds(KINDS_NUMBER);
    Fact number = fact_within(fact, KINDS_NUMBER);
    if (may_be(fact, KIND_UNDEFINED)) number.kinds |= KIND_NAN;
    if (may_be(fact, KIND_NULL | KIND_FALSE)) number = join(number, fact_of_number(0));
    return may_be(fact, KIND_TRUE) ? join(number, fact_of_number(1)) : number;
}

bool is_single_number(Fact fact, double *number) {
    *number = fact.kinds == KIND_NAN ? NAN : fact.kinds == KIND_MINUS_ZERO ? -0.0 : fact.low;
    return fact.kinds == KIND_NAN || fact.kinds == KIND_MINUS_ZERO ||
           (fact.kinds && is_only(fact, KINDS_RANGED) && fact.low == fact.high);
}

// Adding zero makes a bound of -0 plain 0.
Fact fact_of_range(Kinds kinds, double low, double high) {
    if (!(kinds & KIND_FRACTION)) return kinds ? fact_of_integers(ceil(low) + 0.0, floor(high) + 0.0) : (Fact){0};
    if (low == high) return fact_of_number(low + 0.0);
    return low < high ? (Fact){.kinds = KINDS_RANGED, .low = low + 0.0, .high = high + 0.0} : (Fact){0};
}

Fact merge_zeros(Fact fact) {
    return may_be(fact, KIND_MINUS_ZERO) ? join(fact_without(fact, KIND_MINUS_ZERO), fact_of_number(0)) : fact;
}

// An operand that is not only NaN.
typedef struct Number {
    double low, high;
    Kinds ranged;
    bool has_zero, has_infinity;  // of either sign
    bool has_minus_zero;
    bool has_minus_sign, has_plus_sign;
} Number;

static Number describe(Fact fact) {
    Fact merged = merge_zeros(fact);
    bool is_ranged = may_be(fact, KINDS_RANGED);
    return (Number){.low = merged.low,
                    .high = merged.high,
                    .ranged = merged.kinds & KINDS_RANGED,
                    .has_zero = may_be_zero(merged),
                    .has_infinity = isinf(merged.low) || isinf(merged.high),
                    .has_minus_zero = may_be(fact, KIND_MINUS_ZERO),
                    .has_minus_sign = may_be(fact, KIND_MINUS_ZERO) || (is_ranged && fact.low < 0),
                    .has_plus_sign = is_ranged && fact.high >= 0};
}

static Fact with_specials(Fact range, bool has_minus_zero, bool has_nan) {
    range.kinds |= (has_minus_zero ? KIND_MINUS_ZERO : 0) | (has_nan ? KIND_NAN : 0);
    return range;
}

static double magnitude(Number number) { return fmax(fabs(number.low), fabs(number.high)); }

static Number negated(Number number) {
    Number result = number;
    result.low = -number.high;
    result.high = -number.low;
    result.has_minus_zero = number.has_zero && number.has_plus_sign;
    return result;
}

static Fact sum(Number left, Number right) {
    double low = left.low + right.low;
    double high = left.high + right.high;
    return with_specials(
        fact_of_range(left.ranged | right.ranged, isnan(low) ? -INFINITY : low, isnan(high) ? INFINITY : high),
        left.has_minus_zero && right.has_minus_zero, isnan(left.low + right.high) || isnan(left.high + right.low));
}

// A corner that is NaN, as zero times infinity is, stands for results near zero and beyond the other corners.
static Fact between_corners(Kinds kinds, const double corners[4]) {
    double low = INFINITY;
    double high = -INFINITY;
    for (int i = 0; i < 4; i++) {
        low = fmin(low, isnan(corners[i]) ? 0 : corners[i]);
        high = fmax(high, isnan(corners[i]) ? 0 : corners[i]);
    }
    return fact_of_range(kinds, low, high);
}

static bool may_differ_in_sign(Number left, Number right) {
    return (left.has_minus_sign && right.has_plus_sign) || (left.has_plus_sign && right.has_minus_sign);
}

static bool zero_gets_minus_sign(Number zero, Number other) {
    return (zero.has_minus_zero && other.has_plus_sign) || (zero.has_zero && other.has_minus_sign);
}

static Fact product(Number left, Number right) {
    double corners[] = {left.low * right.low, left.low * right.high, left.high * right.low, left.high * right.high};
    bool may_underflow = left.ranged & right.ranged & KIND_FRACTION && may_differ_in_sign(left, right);
    return with_specials(between_corners(left.ranged | right.ranged, corners),
                         may_underflow || zero_gets_minus_sign(left, right) || zero_gets_minus_sign(right, left),
                         (left.has_zero && right.has_infinity) || (left.has_infinity && right.has_zero));
}

static Fact quotient(Number left, Number right) {
    double corners[] = {left.low / right.low, left.low / right.high, left.high / right.low, left.high / right.high};
    Fact range = right.has_zero ? fact_of_range(KINDS_RANGED, may_differ_in_sign(left, right) ? -INFINITY : 0, INFINITY)
                                : between_corners(KINDS_RANGED, corners);
    bool may_vanish = right.has_infinity || left.ranged & KIND_FRACTION;
    return with_specials(range, zero_gets_minus_sign(left, right) || (may_vanish && may_differ_in_sign(left, right)),
                         (left.has_zero && right.has_zero) || (left.has_infinity && right.has_infinity));
}

static Fact remainder_of(Number left, Number right) {
    Kinds kinds = left.ranged | right.ranged;
    double limit = fmax(magnitude(right) - (kinds & KIND_FRACTION ? 0 : 1), 0);
    return with_specials(fact_of_range(kinds, fmax(fmin(left.low, 0), -limit), fmin(fmax(left.high, 0), limit)),
                         left.has_minus_sign, right.has_zero || left.has_infinity);
}

// Math.round: a half goes up, and the sign stays.
static double round_half_up(double number) {
    double below = floor(number);
    return copysign(number - below >= 0.5 ? below + 1 : below, number);
}

static double round_by(Operation operation, double number) {
    return operation == OP_FLOOR   ? floor(number)
           : operation == OP_CEIL  ? ceil(number)
           : operation == OP_ROUND ? round_half_up(number)
                                   : trunc(number);
}

static Fact rounded(Operation operation, Number number) {
    bool rises_to_zero = operation != OP_FLOOR && number.ranged & KIND_FRACTION && number.low < 0 && number.high > -1;
    return with_specials(fact_of_range(KIND_INTEGER, round_by(operation, number.low), round_by(operation, number.high)),
                         number.has_minus_zero || rises_to_zero, false);
}

static Fact negation(Number number) {
    return with_specials(fact_of_range(number.ranged, -number.high, -number.low), negated(number).has_minus_zero,
                         false);
}

static Fact absolute(Number number) {
    return fact_of_range(number.ranged, fmax(0, fmax(number.low, -number.high)), magnitude(number));
}

static Fact extreme(double (*choose)(double, double), Number left, Number right) {
    Fact range = fact_of_range(left.ranged | right.ranged, choose(left.low, right.low), choose(left.high, right.high));
    return with_specials(range, may_be_zero(range) && (left.has_minus_zero || right.has_minus_zero), false);
}

// x | 0.
static Fact wrapped(Fact fact) {
    Fact merged = merge_zeros(fact);
    double low = trunc(merged.low);
    double high = trunc(merged.high);
    Fact range = !may_be(merged, KINDS_RANGED)           ? (Fact){0}
                 : low == high                           ? fact_of_number(wrap_to_int32(low))
                 : low >= INT32_MIN && high <= INT32_MAX ? fact_of_range(KIND_INTEGER, low, high)
                                                         : any_int32();
    return may_be(fact, KIND_NAN) ? join(range, fact_of_number(0)) : range;
}

// The least power of two such that both ranges lie from minus it up to, but not including, it.
static double enclosing_power(Fact left, Fact right) {
    double needed = fmax(fmax(left.high, right.high) + 1, -fmin(left.low, right.low));
    double power = 1;
    while (power < needed) power *= 2;
    return power;
}

static Fact logical(Operation operation, Fact left, Fact right) {
    double power = enclosing_power(left, right);
    bool are_natural = left.low >= 0 && right.low >= 0;
    if (operation == OP_BIT_AND) {
        if (left.low < 0 && right.low < 0) return fact_of_integers(-power, fmax(left.high, right.high));
        return fact_of_integers(0, fmin(left.low < 0 ? INT32_MAX : left.high, right.low < 0 ? INT32_MAX : right.high));
    }
    if (right.low == 0 && right.high == 0) return left;
    if (!are_natural) return fact_of_integers(-power, power - 1);
    return fact_of_integers(operation == OP_BIT_OR ? fmax(left.low, right.low) : 0, power - 1);
}

static Fact shifted(Operation operation, Fact value, Fact amount) {
    if (amount.low == amount.high) amount = fact_of_number((int32_t)amount.low & 31);
    if (!is_integer_in(amount, 0, 31)) amount = fact_of_integers(0, 31);
    if (operation == OP_SHIFT_UNSIGNED && value.low < 0)
        value =
            value.high < 0 ? fact_of_integers(value.low + 0x1p32, value.high + 0x1p32) : fact_of_native_type(N_UINT);
    int direction = operation == OP_SHIFT_LEFT ? 1 : -1;
    double corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = floor(ldexp(i / 2 ? value.high : value.low, direction * (int)(i % 2 ? amount.high : amount.low)));
    Fact range = between_corners(KIND_INTEGER, corners);
    return operation == OP_SHIFT_LEFT ? wrapped(range) : range;
}

static Fact whole_quotient(Fact left, Fact right) {
    double limit = magnitude(describe(left));
    bool is_natural = left.low >= 0 && right.low >= 0;
    return wrapped(may_be_zero(right) ? fact_of_range(KIND_INTEGER, is_natural ? 0 : -limit, limit)
                                      : quotient(describe(left), describe(right)));
}

static Fact wrapped_product(Fact left, Fact right) {
    Fact exact = merge_zeros(product(describe(left), describe(right)));
    return is_int32(exact) ? exact : any_int32();
}

static Fact fact_of_word(uint32_t word) { return fact_of_number((int32_t)word); }

static Fact bitwise(Operation operation, Fact left, Fact right) {
    bool is_known = left.low == left.high && right.low == right.high;
    uint32_t first = (uint32_t)(int32_t)left.low, second = (uint32_t)(int32_t)right.low;
    switch ((BitwiseOperation)operation) {
    case OP_BIT_AND: return is_known ? fact_of_word(first & second) : logical(operation, left, right);
    case OP_BIT_OR: return is_known ? fact_of_word(first | second) : logical(operation, left, right);
    case OP_BIT_XOR: return is_known ? fact_of_word(first ^ second) : logical(operation, left, right);
    case OP_ROTATE: return is_known ? fact_of_word(first >> second % 32 | first << -second % 32) : any_int32();
    case OP_IMUL: return is_known ? fact_of_word(first * second) : wrapped_product(left, right);
    case OP_IDIV: return whole_quotient(left, right);
    case OP_SHIFT_LEFT:
    case OP_SHIFT_RIGHT:
    case OP_SHIFT_UNSIGNED: return shifted(operation, left, right);
    }
    NOT_IN_FAMILY(operation);
}

// Only a power that no library can round: the device's may differ from the host's in the last place.
static Fact power(Fact base, Fact exponent) {
    exponent = merge_zeros(exponent);
    double most = pow(fmax(-base.low, base.high), exponent.high);
    if (!is_int32(base) || !is_integer_in(exponent, 0, 63) || most >= 0x1p53) return fact_of_kinds(KINDS_NUMBER);
    if (base.low == base.high && exponent.low == exponent.high) return fact_of_number(pow(base.low, exponent.low));
    return fact_of_integers(base.low > 0 ? pow(base.low, exponent.low) : base.low < 0 ? -most : 0, fmax(most, 1));
}

static double least(double left, double right) {
    return left < right || (left == right && signbit(left)) ? left : right;
}
static double greatest(double left, double right) {
    return left > right || (left == right && !signbit(left)) ? left : right;
}

// Of operands that are not NaN. Two single numbers give a single number, and anything else is worked out from ranges.
static Fact real_result(Operation operation, Fact left_fact, Fact right_fact) {
    double first = 0, second = 0;
    bool is_known = is_single_number(left_fact, &first) && is_single_number(right_fact, &second);
    Number left = describe(left_fact), right = describe(right_fact);
    switch ((ArithmeticOperation)operation) {
    case OP_ADD: return is_known ? fact_of_number(first + second) : sum(left, right);
    case OP_SUBTRACT: return is_known ? fact_of_number(first - second) : sum(left, negated(right));
    case OP_MULTIPLY: return is_known ? fact_of_number(first * second) : product(left, right);
    case OP_DIVIDE: return is_known ? fact_of_number(first / second) : quotient(left, right);
    case OP_REMAINDER: return is_known ? fact_of_number(fmod(first, second)) : remainder_of(left, right);
    case OP_POWER: return power(left_fact, right_fact);
    case OP_TO_NUMBER: return left_fact;
    case OP_NEGATE: return is_known ? fact_of_number(-first) : negation(left);
    case OP_ABS: return is_known ? fact_of_number(fabs(first)) : absolute(left);
    case OP_MIN: return is_known ? fact_of_number(least(first, second)) : extreme(fmin, left, right);
    case OP_MAX: return is_known ? fact_of_number(greatest(first, second)) : extreme(fmax, left, right);
    case OP_FLOOR:
    case OP_CEIL:
    case OP_TRUNC:
    case OP_ROUND: return is_known ? fact_of_number(round_by(operation, first)) : rounded(operation, left);
    case OP_FLOOR_DIVIDE: return arithmetic_fact(OP_FLOOR, real_result(OP_DIVIDE, left_fact, right_fact), right_fact);
    case OP_TRUNC_DIVIDE: return wrapped(real_result(OP_DIVIDE, left_fact, right_fact));
    }
    NOT_IN_FAMILY(operation);
}

// NaN spreads from an operand to the result, but for a power, where NaN ** 0 is 1, and for a result that is truncated.
Fact arithmetic_fact(Operation operation, Fact left, Fact right) {
    if (operand_count_of(operation) == 1) right = left;
    if (is_bitwise(operation)) return bitwise(operation, wrapped(left), wrapped(right));
    if (operation == OP_POWER) return power(left, right);
    Fact result = {0};
    if (left.kinds != KIND_NAN && right.kinds != KIND_NAN)
        result = real_result(operation, fact_without(left, KIND_NAN), fact_without(right, KIND_NAN));
    result = with_specials(result, false, may_be(left, KIND_NAN) || may_be(right, KIND_NAN));
    return operation == OP_TRUNC_DIVIDE ? wrapped(result) : result;
}
