// Tagged numbers: boxing, unboxing, and the operators that small_integers.S does not finish.
#include "runtime/core/heap.h"
#include "runtime/number/double.h"

// Both results of one division: the remainder is the high word.
uint64_t __aeabi_idivmod(int32_t dividend, int32_t divisor);

// As numbers, null and false are 0, and true is 1.
_Static_assert(VALUE_NULL >> 3 == 0 && VALUE_FALSE >> 3 == 0 && VALUE_TRUE >> 3 == 1, "number_to_double shifts them");

INLINE bool are_small_integers(Value a, Value b) { return is_small_integer(a & b); }

double number_to_double(Value value) {
    if (value & 3) return is_small_integer(value) ? untag_integer(value) : (int32_t)(value >> 3);
    return value == VALUE_UNDEFINED ? __builtin_nan("") : as_boxed_number(value)->number;
}

INLINE double unbox(Value value) {
    return is_pointer(value) ? as_boxed_number(value)->number : number_to_double(value);
}

static const BoxedNumber not_a_number = {{HEADER_WORD(CLASS_NUMBER, WORDS_OF(BoxedNumber))}, {__builtin_nan("")}};

Value number_itself(Value value) {
    if (value == VALUE_UNDEFINED) return (Value)&not_a_number;
    return (value & 3) == 2 ? tag_integer(value == VALUE_TRUE) : value;
}

// The tagged form of a double that is a small integer, or else undefined.
INLINE Value exact_small_integer(DoubleBits x) {
    if (x.low << 9) return VALUE_UNDEFINED;
    uint32_t exponent = biased_exponent(x) - EXPONENT_BIAS;
    if (exponent > 30) return x.bits == 0 ? tag_integer(0) : VALUE_UNDEFINED;
    uint32_t top = SIGN_BIT | x.high << 11 | x.low >> 21;
    if (top << exponent << 1) return VALUE_UNDEFINED;
    int32_t integer = top >> (31 - exponent);
    if (is_negative(x)) integer = -integer;
    return fits_small_integer(integer) ? tag_integer(integer) : VALUE_UNDEFINED;
}

Value number_from_double(double number) {
    Value small = exact_small_integer(double_bits(number));
    if (small) return small;
    BoxedNumber *box = heap_take(CLASS_NUMBER, WORDS_OF(BoxedNumber));
    box->number = number;
    return (Value)box;
}

// The magnitude has 31 or 32 bits. Its leading 1 completes the exponent.
INLINE Value box_word(uint32_t magnitude, uint32_t sign) {
    uint32_t spare = ~magnitude >> 31, top = magnitude << spare;
    BoxedNumber *box = heap_take(CLASS_NUMBER, WORDS_OF(BoxedNumber));
    box->low = top << 21;
    box->high = sign + ((EXPONENT_BIAS + 30 - spare) << HIGH_FRACTION_BITS) + (top >> 11);
    return (Value)box;
}

HOT Value number_from_int32(int32_t number) {
    if (fits_small_integer(number)) return tag_integer(number);
    return box_word(number < 0 ? -(uint32_t)number : (uint32_t)number, number & SIGN_BIT);
}

Value number_from_uint32(uint32_t number) {
    return number <= SMALL_INTEGER_MAX ? tag_integer(number) : box_word(number, 0);
}

Value number_through_doubles(Value a, Value b, double operate(double, double)) {
    return number_from_double(operate(unbox(a), unbox(b)));
}

bool number_compare_doubles(Value a, Value b, bool compare(double, double)) { return compare(unbox(a), unbox(b)); }

Value number_divide(Value a, Value b) {
    if (are_small_integers(a, b) && untag_integer(b) > 0) {
        uint64_t both = __aeabi_idivmod(untag_integer(a), untag_integer(b));
        if (both >> 32 == 0) return tag_integer(both);
    }
    return number_through_doubles(a, b, double_divide);
}

Value number_remainder(Value a, Value b) {
    if (are_small_integers(a, b) && b != tag_integer(0)) {
        int32_t remainder = __aeabi_idivmod(untag_integer(a), untag_integer(b)) >> 32;
        if (remainder != 0 || untag_integer(a) >= 0) return tag_integer(remainder);
    }
    return number_through_doubles(a, b, double_remainder);
}

Value number_floor_divide(Value a, Value b) {
    if (!are_small_integers(a, b) || untag_integer(b) <= 0)
        return number_from_double(double_floor(number_to_double(a) / number_to_double(b)));
    uint64_t both = __aeabi_idivmod(untag_integer(a), untag_integer(b));
    return tag_integer((int32_t)both - (int32_t)(both >> 63));
}

int32_t number_truncate_divide(Value a, Value b) {
    if (are_small_integers(a, b)) return int32_divide(untag_integer(a), untag_integer(b));
    return double_to_int32(number_to_double(a) / number_to_double(b));
}

Value number_negate(Value value) {
    if (is_small_integer(value) && value << 1 != 2) return 2 - value;  // neither 0 nor SMALL_INTEGER_MIN
    return number_from_double(-number_to_double(value));
}

Value number_abs(Value value) {
    if (is_small_integer(value)) return (int32_t)value > 0 ? value : number_negate(value);
    return number_from_double(__builtin_fabs(number_to_double(value)));
}

// Orders doubles that are not NaN, with -0 below 0.
INLINE int64_t rank(DoubleBits x) { return is_negative(x) ? x.bits ^ INT64_MAX : x.bits; }

static OUT_OF_LINE Value choose(Value a, Value b, bool wants_less) {
    DoubleBits x = double_bits(number_to_double(a)), y = double_bits(number_to_double(b));
    if (is_nan(x) || is_nan(y)) return (Value)&not_a_number;
    return number_itself((rank(x) < rank(y)) == wants_less ? a : b);
}

static OUT_OF_LINE double choose_double(double a, double b, bool wants_less) {
    if (is_nan(double_bits(a))) return a;
    return !is_nan(double_bits(b)) && (rank(double_bits(a)) < rank(double_bits(b))) == wants_less ? a : b;
}

double double_min(double a, double b) { return choose_double(a, b, true); }
double double_max(double a, double b) { return choose_double(a, b, false); }

Value number_min(Value a, Value b) {
    if (!are_small_integers(a, b)) return choose(a, b, true);
    return (int32_t)a < (int32_t)b ? a : b;
}

Value number_max(Value a, Value b) {
    if (!are_small_integers(a, b)) return choose(a, b, false);
    return (int32_t)a > (int32_t)b ? a : b;
}

static OUT_OF_LINE Value round_by(Value value, double round(double)) { return number_from_double(round(unbox(value))); }

Value number_floor(Value value) { return is_small_integer(value) ? value : round_by(value, double_floor); }
Value number_ceil(Value value) { return is_small_integer(value) ? value : round_by(value, double_ceil); }
Value number_trunc(Value value) { return is_small_integer(value) ? value : round_by(value, double_trunc); }
Value number_round(Value value) { return is_small_integer(value) ? value : round_by(value, double_round); }

static OUT_OF_LINE int32_t truncate_and_clamp(Value value, int32_t for_nan) {
    if (!is_pointer(value)) return value == VALUE_UNDEFINED ? for_nan : value == VALUE_TRUE;
    DoubleBits x = double_bits(as_boxed_number(value)->number);
    if (is_nan(x)) return for_nan;
    if (biased_exponent(x) < EXPONENT_BIAS + 30) return double_to_int32(x.number);
    return is_negative(x) ? SMALL_INTEGER_MIN : SMALL_INTEGER_MAX;
}

int32_t number_to_index(Value value) {
    return is_small_integer(value) ? untag_integer(value) : truncate_and_clamp(value, 0);
}

int32_t number_to_element(Value value) {
    return is_small_integer(value) ? untag_integer(value) : truncate_and_clamp(value, -1);
}

bool number_is_int32(Value value) {
    if (!has_class(value, CLASS_NUMBER)) return is_small_integer(value);
    DoubleBits x = double_bits(as_boxed_number(value)->number);
    // A boxed one has 31 bits and a sign, but for the least of all.
    if (biased_exponent(x) == EXPONENT_BIAS + 30) return x.low << 10 == 0;
    return x.bits == double_bits(INT32_MIN).bits;
}

bool number_is_minus_zero(Value value) {
    return has_class(value, CLASS_NUMBER) && as_boxed_number(value)->high == SIGN_BIT && !as_boxed_number(value)->low;
}

// The caller has converted the index already, as the table of natives tells it to.
int32_t index_itself(int32_t index) { return index; }
int32_t index_relative(int32_t index, int32_t length) { return slice_position(index, length); }
int32_t index_clamped(int32_t index, int32_t length) { return clamp(index, 0, length); }

// The high half of the larger factor, times the smaller, shows the size of the product.
bool int32_product_fits(int32_t a, int32_t b) {
    int32_t larger = a == (int16_t)a ? b : a, smaller = a ^ b ^ larger;
    return smaller == (int16_t)smaller && (uint32_t)(((larger >> 15) * smaller >> 15) + 1) <= 1;
}
