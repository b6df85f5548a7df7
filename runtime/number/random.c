// Random numbers for games, not for secrets: Marsaglia's xorshift, scrambled by a multiplication.
#include "runtime/chips/board.h"
#include "runtime/number/double.h"

static uint32_t state;  // 0 until it is seeded

void random_seed(int32_t seed) { state = seed; }

// The high bits are the best.
static uint32_t random_word(void) {
    uint32_t word = state ? state : board_random_seed() | 1;
    word ^= word << 13;
    word ^= word >> 17;
    word ^= word << 5;
    state = word;
    return word * 0x9e3779b1;
}

double random_fraction(void) {
    uint32_t high = EXPONENT_BIAS << HIGH_FRACTION_BITS | random_word() >> (32 - HIGH_FRACTION_BITS);
    return double_of(high, random_word()) - 1;
}

// Draws only as many bits as the limit has, and again if they exceed it, so that no number is favoured.
static uint32_t random_up_to(uint32_t limit) {
    uint32_t spare_bits = 31, number;
    while (limit >> (31 - spare_bits) > 1) spare_bits--;
    do number = random_word() >> spare_bits;
    while (number > limit);
    return number;
}

Value random_between(Value one, Value other) {
    Value least = number_min(one, other), span = number_subtract(number_max(one, other), least);
    if (is_small_integer(least & span)) return number_add(least, tag_integer(random_up_to(untag_integer(span))));
    double start = number_to_double(least), width = number_to_double(span);
    bool is_whole = start == double_floor(start) && width == double_floor(width);
    double offset = random_fraction() * (width + is_whole);
    return number_from_double(start + (is_whole ? double_floor(offset) : offset));
}
