// Whole numbers as text. This is half the size of print.c's way, but slower; thumb/emit/printing.c chooses.
//
// Above 2^53 JavaScript gives the fewest digits that read back as the number. So the number, and the two ends of the
// range that reads back as it, are written out in full. The first place where the ends differ is the last one needed.
#include "runtime/core/string.h"
#include "runtime/number/double.h"

enum { SPARE_BITS = 63 - FRACTION_BITS, HALF_PLACE = 1 << (SPARE_BITS - 1) };

// The digits, highest first and with a 0 after them, of the magnitude plus an offset in its spare bits. The offset's
// last bit repeats as far as the units.
OUT_OF_LINE static String *spell(const BoxedNumber *x, int32_t offset) {
    int32_t bit_count = biased_exponent(double_bits(x->number)) - EXPONENT_BIAS + 1;
    String *digits = string_allocate((bit_count * 5 >> 4) + 2, false);  // a bit is less than 5/16 of a digit
    digits->length--;
    for (uint64_t bits = (double_bits(x->number).bits << SPARE_BITS | 1ULL << 63) + offset; bit_count > 0;
         bit_count--) {
        uint32_t carry = bits >> 63;
        bits = bits * 2 | (offset & 1);
        for (int32_t at = digits->length; at-- > 0;) {
            uint32_t doubled = digits->bytes[at] * 2 + carry;
            carry = (doubled + 6) >> 4;
            digits->bytes[at] = doubled - carry * 10;
        }
    }
    return digits;
}

// Half way to a neighbour reads as the even one, and below a power of two the neighbour is nearer.
OUT_OF_LINE static Value magnitude_text(const BoxedNumber *x) {
    int32_t is_odd = x->low & 1, gap_below = x->low | x->high << (SPARE_BITS + 1) ? HALF_PLACE : HALF_PLACE / 2;
    const String *own = spell(x, 0), *too_low = own, *highest = own;
    if (biased_exponent(double_bits(x->number)) > EXPONENT_BIAS + FRACTION_BITS) {
        too_low = spell(x, is_odd - 1 - gap_below);
        highest = spell(x, HALF_PLACE - is_odd);
    }
    char text[MOST_WHOLE_DIGITS + 1], *next = text;
    int32_t at = 0;
    while (highest->bytes[at] == 0) at++;
    int32_t length = highest->length - at;
    for (bool is_last = false; !is_last; at++) {
        if (next == text + 1 && length > MOST_WHOLE_DIGITS) *next++ = '.';
        is_last = too_low->bytes[at] != highest->bytes[at] || at + 1 == own->length;
        int32_t digit = own->bytes[at] + (own->bytes[at + 1] >= 5);
        if (digit <= too_low->bytes[at]) digit = too_low->bytes[at] + 1;
        *next++ = '0' + (digit < highest->bytes[at] ? digit : highest->bytes[at]);
    }
    if (length <= MOST_WHOLE_DIGITS) {
        while (next < text + length) *next++ = '0';
        return string_from_latin1(text, length);
    }
    *next++ = 'e';
    *next++ = '+';
    return string_concat(string_from_latin1(text, next - text), int32_to_string(length - 1));
}

Value whole_to_string(Value number) {
    if (is_small_integer(number)) return int32_to_string(untag_integer(number));
    if (number == VALUE_UNDEFINED) return string_from_latin1("undefined", 9);
    const BoxedNumber *x = as_boxed_number(number);
    uint32_t magnitude = x->high << 1, infinity = (uint32_t)EXPONENT_NOT_FINITE << (HIGH_FRACTION_BITS + 1);
    if (magnitude == 0) return int32_to_string(0);
    if ((magnitude | (x->low != 0)) > infinity) return string_from_latin1("NaN", 3);
    Value text = magnitude == infinity ? string_from_latin1("Infinity", 8) : magnitude_text(x);
    return string_concat(string_from_latin1("-", x->high >> 31), text);
}
