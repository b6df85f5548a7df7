// Numbers as text, exactly as JavaScript gives them.
#include "runtime/core/string.h"
#include "runtime/number/double.h"
#include "runtime/number/ratio.h"

enum {
    SHORTEST_DIGITS = 17,    // are always enough
    MOST_LEADING_ZEROS = 5,  // after the point; beyond either, there is an exponent
    MOST_DECIMALS = 100,
    LONGEST_TEXT = MOST_WHOLE_DIGITS + MOST_DECIMALS + 3,
};

// The magnitude 0.DIGITS times 10 to the power of `point`. The first digit is not 0, and those past `count` are.
typedef struct Decimal {
    uint8_t *digits;
    int32_t count, point;
} Decimal;

INLINE uint32_t tenth(uint32_t number) {
#if __ARM_ARCH >= 7
    return number / 10;
#else
    if (number >> 16 == 0) return number * 52429 >> 19;
    uint32_t guess = (number >> 1) + (number >> 2);  // times 0.8, by its repeating binary digits
    guess += guess >> 4;
    guess += guess >> 8;
    guess = (guess + (guess >> 16)) >> 3;
    return guess + (number - guess * 10 > 9);
#endif
}

Value int32_to_string(int32_t number) {
    char text[12], *end = text + sizeof text, *start = end;
    uint32_t rest = number < 0 ? -(uint32_t)number : (uint32_t)number;
    do {
        uint32_t higher = tenth(rest);
        *--start = '0' + rest - higher * 10;
        rest = higher;
    } while (rest);
    if (number < 0) *--start = '-';
    return string_from_latin1(start, end - start);
}

Value int32_to_radix(int32_t number, int32_t radix) {
    char text[33], *end = text + sizeof text, *start = end;
    uint32_t rest = number < 0 ? -(uint32_t)number : (uint32_t)number;
    do {
        uint32_t digit = rest % (uint32_t)radix;
        *--start = digit < 10 ? '0' + digit : 'a' - 10 + digit;
        rest /= (uint32_t)radix;
    } while (rest);
    if (number < 0) *--start = '-';
    return string_from_latin1(start, end - start);
}

// Makes the ratio a finite magnitude other than 0, scaled to be from 0.1 to below 1, and returns the power of 10 that
// was taken out. The margin is a quarter of the last place.
static int32_t start_digits(Ratio *ratio, DoubleBits x) {
    int32_t place = last_place(x), point = 0;
    ratio_start(ratio, (place > 0 ? place + 55 : place < -53 ? 2 - place : 55) + 8);
    uint64_t quarters = mantissa_of(x) * 4;
    for (int i = 0; i < 3; i++, quarters >>= LIMB_BITS) ratio->numerator[i] = quarters & ((1 << LIMB_BITS) - 1);
    ratio->margin[0] = 1;
    ratio_shift(ratio, ratio->numerator, place - 2);
    ratio_shift(ratio, ratio->margin, place - 2);
    ratio_shift(ratio, ratio->denominator, 2 - place);
    for (; ratio_compare(ratio, 0, ratio->numerator, ratio->denominator) >= 0; point++)
        ratio_multiply_add(ratio, ratio->denominator, 10, 0);
    for (; ratio_compare(ratio, 9, ratio->numerator, ratio->denominator) < 0; point--) {
        ratio_multiply_add(ratio, ratio->numerator, 10, 0);
        ratio_multiply_add(ratio, ratio->margin, 10, 0);
    }
    return point;
}

static void round_up(Decimal *decimal) {
    while (decimal->count > 0 && decimal->digits[decimal->count - 1] == 9) decimal->count--;
    if (decimal->count == 0) {
        decimal->digits[decimal->count++] = 0;
        decimal->point++;
    }
    decimal->digits[decimal->count - 1]++;
}

// The fewest digits that read back as `x`, and of those the nearest: digits are taken until stopping, or rounding up,
// stays within half a place. Text exactly half way reads as the even neighbour.
static void take_shortest(Decimal *decimal, DoubleBits x) {
    Ratio ratio;
    decimal->point = start_digits(&ratio, x);
    int32_t is_even = ~x.low & 1;
    bool nearer_below = (high_fraction(x) | x.low) == 0 && biased_exponent(x) > 1;
    for (;;) {
        int32_t digit = decimal->digits[decimal->count++] = ratio_next_digit(&ratio, 10);
        ratio_multiply_add(&ratio, ratio.margin, 10, 0);
        bool may_stop = ratio_compare(&ratio, nearer_below - 1, ratio.margin, ratio.margin) < is_even;
        bool may_round_up = ratio_compare(&ratio, 2, ratio.margin, ratio.denominator) + is_even > 0;
        if (may_round_up && (!may_stop || ratio_compare_half(&ratio) + (digit & 1) > 0)) round_up(decimal);
        if (may_stop || may_round_up) return;
    }
}

// Rounds, a half upwards, to that many digits: after the point, or in all.
static void take_rounded(Decimal *decimal, DoubleBits x, int32_t count, bool after_point) {
    if (is_zero(x)) return;
    Ratio ratio;
    decimal->point = start_digits(&ratio, x);
    if (after_point) count += decimal->point;
    while (decimal->count < count) decimal->digits[decimal->count++] = ratio_next_digit(&ratio, 10);
    if (count >= 0 && ratio_compare_half(&ratio) >= 0) round_up(decimal);
}

// Writes the sign, then `count` digits or up to the point, whichever is more, into room for them and 9 characters.
static Value lay_out(char *text, const Decimal *decimal, DoubleBits x, int32_t count, bool has_exponent) {
    char *next = text;
    if (is_negative(x) && !is_zero(x)) *next++ = '-';
    int32_t point = has_exponent ? 1 : decimal->point;
    for (int32_t i = point > 0 ? 0 : point - 1; i < count || i < point; i++) {
        if (i == point) *next++ = '.';
        *next++ = '0' + ((uint32_t)i < (uint32_t)decimal->count ? decimal->digits[i] : 0);
    }
    if (!has_exponent) return string_from_latin1(text, next - text);
    *next++ = 'e';
    if (decimal->point > 0) *next++ = '+';
    return string_concat(string_from_latin1(text, next - text), int32_to_string(decimal->point - 1));
}

static Value shortest_text(DoubleBits x, bool wants_exponent) {
    if (is_nan(x)) return string_from_latin1("NaN", 3);
    if (!is_finite(x)) return string_from_latin1(&"-Infinity"[!is_negative(x)], 8 + is_negative(x));
    uint8_t digits[SHORTEST_DIGITS];
    char text[SHORTEST_DIGITS + 9];
    Decimal decimal = {digits, 0, 1};
    if (!is_zero(x)) take_shortest(&decimal, x);
    bool needs_exponent = decimal.point > MOST_WHOLE_DIGITS || decimal.point < -MOST_LEADING_ZEROS;
    return lay_out(text, &decimal, x, decimal.count, wants_exponent || needs_exponent);
}

Value double_to_string(double number) { return shortest_text(double_bits(number), false); }

Value number_to_string(Value number) {
    if (is_small_integer(number)) return int32_to_string(untag_integer(number));
    return shortest_text(double_bits(as_boxed_number(number)->number), false);
}

typedef enum Notation { FIXED, EXPONENTIAL, PRECISION } Notation;

// The library has checked that the count is in range.
static Value rounded_text(DoubleBits x, int32_t count, Notation notation) {
    uint8_t digits[LONGEST_TEXT];
    char text[LONGEST_TEXT];
    Decimal decimal = {digits, 0, 1};
    take_rounded(&decimal, x, count, notation == FIXED);
    if (notation == FIXED) return lay_out(text, &decimal, x, decimal.point + count, false);
    bool needs_exponent = decimal.point > count || decimal.point < -MOST_LEADING_ZEROS;
    return lay_out(text, &decimal, x, count, notation == EXPONENTIAL || needs_exponent);
}

Value double_to_fixed(double number, int32_t decimals) {
    DoubleBits x = double_bits(number);
    bool is_huge = (x.bits & INT64_MAX) >= double_bits(1e21).bits;
    return is_huge ? shortest_text(x, false) : rounded_text(x, decimals, FIXED);
}

Value double_to_exponential(double number, int32_t decimals) {
    DoubleBits x = double_bits(number);
    return decimals < 0 ? shortest_text(x, true) : rounded_text(x, decimals + 1, EXPONENTIAL);
}

Value double_to_precision(double number, int32_t digits) {
    return rounded_text(double_bits(number), digits, PRECISION);
}
