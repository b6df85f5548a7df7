// Products of two words, as random generators and hashes use them: only a remainder or the low word is wanted.
// The compiler sees to it that a product is well below 2^63.
#include "runtime/core/value.h"

INLINE uint64_t multiply_long(uint32_t a, uint32_t b) {
#if __ARM_ARCH >= 7
    return (uint64_t)a * b;
#else
    uint32_t a_low = a & 0xffff, a_high = a >> 16, b_low = b & 0xffff, b_high = b >> 16;
    uint32_t middle = a_high * b_low + (a_low * b_low >> 16), other = a_low * b_high + (middle & 0xffff);
    return (uint64_t)(a_high * b_high + (middle >> 16) + (other >> 16)) << 32 | (uint32_t)(a * b);
#endif
}

uint32_t uint32_multiply_high(uint32_t a, uint32_t b) { return multiply_long(a, b) >> 32; }

// To the 53 bits of a double, with a tie going to the even neighbour.
INLINE int64_t round_as_double(int64_t number) {
    int32_t high = number >> 32;
    uint32_t lost = (uint32_t)(high ^ high >> 31) >> 21;
    if (!lost) return number;
    lost |= lost >> 1;
    lost |= lost >> 2;
    lost |= lost >> 4;
    lost |= lost >> 8;
    return (number + ((lost >> 1) + (((uint32_t)number & (lost + 1)) != 0))) & ~(int64_t)lost;
}

static int64_t rounded_sum(int64_t product, uint32_t added) {
    return round_as_double(round_as_double(product) + added);
}

uint32_t uint32_multiply_rounded(uint32_t a, uint32_t b, uint32_t added) {
    return rounded_sum(multiply_long(a, b), added);
}

int32_t int32_multiply_rounded(int32_t a, uint32_t b, uint32_t added) {
    return rounded_sum(multiply_long(a, b) - ((uint64_t)(b & a >> 31) << 32), added);
}

// Long division, a byte at a time while the remainder has room for one, and otherwise bit by bit.
HOT uint32_t uint32_multiply_remainder(uint32_t a, uint32_t b, uint32_t added, uint32_t modulus) {
    uint64_t number = rounded_sum(multiply_long(a, b), added);
    uint32_t low = number, rest = uint32_remainder(number >> 32, modulus), bits = 32;
    if (!rest) return uint32_remainder(low, modulus);
    for (; bits && (modulus >> 24 == 0 || rest >> 23 == 0); bits -= 8, low <<= 8)
        rest = uint32_remainder(rest << 8 | low >> 24, modulus);
    for (; bits; bits--, low <<= 1) {
        bool carries = rest >> 31;
        rest = rest << 1 | low >> 31;
        if (carries || rest >= modulus) rest -= modulus;
    }
    return rest;
}
