// The parts of a double, for the C that takes one apart.
#pragma once

#include "runtime/core/value.h"

typedef union DoubleBits {
    double number;
    uint64_t bits;
    struct {
        uint32_t low, high;
    };
} DoubleBits;

enum {
    FRACTION_BITS = 52,
    HIGH_FRACTION_BITS = FRACTION_BITS - 32,
    EXPONENT_BIAS = 1023,
    EXPONENT_NOT_FINITE = 0x7ff,
    MOST_WHOLE_DIGITS = 21,                            // in the text of a number, before it gets an exponent
    LOWEST_PLACE = 1 - EXPONENT_BIAS - FRACTION_BITS,  // the least double is 2 to this power
};
#define SIGN_BIT 0x80000000u

INLINE DoubleBits double_bits(double number) { return (DoubleBits){.number = number}; }
INLINE double double_of(uint32_t high, uint32_t low) { return (DoubleBits){.low = low, .high = high}.number; }

INLINE int32_t biased_exponent(DoubleBits x) { return x.high << 1 >> (HIGH_FRACTION_BITS + 1); }
INLINE uint32_t high_fraction(DoubleBits x) { return x.high << 12 >> 12; }
INLINE bool is_negative(DoubleBits x) { return x.high >> 31; }
INLINE bool is_zero(DoubleBits x) { return (x.high << 1 | x.low) == 0; }
INLINE bool is_finite(DoubleBits x) { return biased_exponent(x) != EXPONENT_NOT_FINITE; }
INLINE bool is_nan(DoubleBits x) { return (x.high << 1 | (x.low != 0)) > 0xffe00000u; }

// A finite magnitude is mantissa_of() times 2 to the power of last_place().
INLINE uint64_t mantissa_of(DoubleBits x) {
    return (uint64_t)(high_fraction(x) | (biased_exponent(x) != 0) << HIGH_FRACTION_BITS) << 32 | x.low;
}
INLINE int32_t last_place(DoubleBits x) { return LOWEST_PLACE + biased_exponent(x) - (biased_exponent(x) != 0); }
