// Reduces an angle by quarter turns, for the C library's sin, cos and tan, in a third of the flash of its own routine.
//
// Up to a million it is Cody and Waite's method: pi/2 is taken away in parts whose multiples are exact. Beyond, it is
// Payne and Hanek's: a long multiplication by just those digits of 2/pi that matter to the fraction.
#include <math.h>

#include "runtime/number/double.h"

enum { DIGIT_COUNT = 24, EXACT_DIGITS = 6 };

// The high word of 2^20 * pi/2.
enum { LARGEST_NEAR = 0x413921fb };

// Each head is the next 33 bits of pi/2, and its tail is all that is left. Another part is needed if the remainder
// has lost more than that many leading bits.
static const struct {
    double head, tail;
    int32_t most_lost;
} parts[] = {
    {0x1.921fb54400000p+0, 0x1.0b4611a626331p-34, 16},
    {0x1.0b4611a600000p-34, 0x1.3198a2e037073p-69, 49},
    {0x1.3198a2e000000p-69, 0x1.b839a252049c1p-104, INT32_MAX},
};

// In base 256: the digits of 2/pi after the point, and all those of pi/2.
static const uint8_t two_over_pi[] =
    "\xa2\xf9\x83\x6e\x4e\x44\x15\x29\xfc\x27\x57\xd1\xf5\x34\xdd\xc0\xdb\x62\x95\x99\x3c\x43\x90\x41\xfe\x51"
    "\x63\xab\xde\xbb\xc5\x61\xb7\x24\x6e\x3a\x42\x4d\xd2\xe0\x06\x49\x2e\xea\x09\xd1\x92\x1c\xfe\x1d\xeb\x1c"
    "\xb1\x29\xa7\x3e\xe8\x82\x35\xf5\x2e\xbb\x44\x84\xe9\x9c\x70\x26\xb4\x5f\x7e\x41\x39\x91\xd6\x39\x83\x53"
    "\x39\xf4\x9c\x84\x5f\x8b\xbd\xf9\x28\x3b\x1f\xf8\x97\xff\xde\x05\x98\x0f\xef\x2f\x11\x8b\x5a\x0a\x6d\x1f"
    "\x6d\x36\x7e\xcf\x27\xcb\x09\xb7\x4f\x46\x3f\x66\x9e\x5f\xea\x2d\x75\x27\xba\xc7\xeb\xe5\xf1\x7b\x3d\x07"
    "\x39\xf7\x8a\x52\x92\xea\x6b\xfb\x5f\xb1\x1f\x8d\x5d\x08\x56\x03\x30\x46\xfc\x7b\x6b";
static const uint8_t half_pi[] =
    "\x01\x92\x1f\xb5\x44\x42\xd1\x84\x69\x89\x8c\xc5\x17\x01\xb8\x39\xa2\x52\x04\x9c\x11\x14\xcf";

// Node takes a remainder of the first 31 multiples as it comes, unless the angle shares its high word with one. To
// round as it does, so does this.
static int32_t reduce_near(double angle, double remainder[2]) {
    int32_t turns = (int32_t)(angle * M_2_PI + 0.5);
    double count = turns, multiple = count * parts[0].head;
    double rest = angle - multiple, tail = count * parts[0].tail;
    bool is_close = turns >= 32 || double_bits(angle).high == double_bits(multiple).high;
    for (int part = 0;; part++) {
        remainder[0] = rest - tail;
        int32_t lost = biased_exponent(double_bits(angle)) - biased_exponent(double_bits(remainder[0]));
        if (!is_close || lost <= parts[part].most_lost) break;
        double before = rest, head = count * parts[part + 1].head;
        rest = before - head;
        tail = count * parts[part + 1].tail - ((before - rest) - head);
    }
    remainder[1] = (rest - remainder[0]) - tail;
    return turns;
}

// Digits come highest first. The product's start where the factor's first meets the constant's digit `first`.
static void multiply(uint8_t product[DIGIT_COUNT], const uint8_t *factor, int count, const uint8_t *constant,
                     int first) {
    uint32_t carry = 0;
    for (int place = DIGIT_COUNT - 1; place >= 0; place--, carry >>= 8) {
        for (int i = 0; i < count && i <= first + place; i++) carry += factor[i] * constant[first + place - i];
        product[place] = carry;
    }
}

static int32_t reduce_far(double angle, double remainder[2]) {
    uint8_t digits[DIGIT_COUNT], turns[DIGIT_COUNT];
    int32_t place = last_place(double_bits(angle));
    uint64_t mantissa = mantissa_of(double_bits(angle)) << (place & 7);
    for (int i = 7; i >= 0; i--, mantissa >>= 8) digits[i] = mantissa;
    multiply(turns, digits, 8, two_over_pi, (place >> 3) + 6);
    bool rounds_up = turns[1] > INT8_MAX;
    for (int i = 1; rounds_up && i < DIGIT_COUNT; i++) turns[i] = ~turns[i];
    multiply(digits, turns + 1, DIGIT_COUNT - 1, half_pi, -1);

    double sums[2] = {0, 0}, scale = rounds_up ? -1 : 1;
    for (int i = 0, taken = 0; i < DIGIT_COUNT && taken < 2 * EXACT_DIGITS; i++) {
        sums[taken >= EXACT_DIGITS] += digits[i] * scale;
        taken += taken || digits[i];
        scale *= 0x1p-8;
    }
    remainder[0] = sums[0] + sums[1];
    remainder[1] = (sums[0] - remainder[0]) + sums[1];
    return turns[0] + rounds_up;
}

// The angle is finite. Gives the quarter turns, of which only two bits matter, and what is left as a sum of two.
int32_t __rem_pio2(double angle, double remainder[2]) {
    double size = fabs(angle);
    int32_t turns = (double_bits(size).high <= LARGEST_NEAR ? reduce_near : reduce_far)(size, remainder);
    if (!is_negative(double_bits(angle))) return turns;
    remainder[0] = -remainder[0];
    remainder[1] = -remainder[1];
    return -turns;
}
