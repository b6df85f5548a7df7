// Strength reduction: multiplying, masking and dividing by constants with cheaper instructions.
//
// ARMv6-M has no division and keeps only the low word of a product. So it divides by a constant in steps, each of which
// estimates some fifteen more bits of the quotient from the top of what is left.
#include "thumb/emit/select/arithmetic.h"

#include <math.h>

// -1 unless it is one.
static int power_of_two(double number) {
    int exponent;
    return frexp(number, &exponent) == 0.5 && number < 0x1p32 ? exponent - 1 : -1;
}

Virtual *shift(MachineCode *machine, Virtual *result, ThumbMnemonic mnemonic, Virtual *value, int amount) {
    if (amount) return compute(machine, result, mnemonic, value, word(machine, amount));
    if (result) copy(machine, result, value);
    return result ? result : value;
}

Virtual *combine_shifted(MachineCode *machine, Virtual *result, ThumbMnemonic mnemonic, Virtual *left, Virtual *right,
                         int places) {
    if (machine->cpu == CPU_CORTEX_M0)
        return compute(machine, result, mnemonic, left, shift(machine, NULL, THUMB_LSL, right, places));
    if (!result) result = new_virtual(machine);
    put(machine, (ThumbInstruction){mnemonic, .shift_amount = (uint8_t)places}, result, left, right);
    return result;
}

// One more or less than a power of two needs no register for the factor.
Virtual *multiply(MachineCode *machine, Virtual *result, Virtual *value, Virtual *factor) {
    if (!is_word(factor)) return compute(machine, result, THUMB_MUL, value, factor);
    double number = factor->place.number;
    int exact = power_of_two(number), below = power_of_two(number - 1), above = power_of_two(number + 1);
    if (exact >= 0) return shift(machine, result, THUMB_LSL, value, exact);
    if (below < 1 && above < 1) {
        if (machine->cpu != CPU_CORTEX_M0) return compute(machine, result, THUMB_MUL, value, factor);
        Virtual *product = shift(machine, new_virtual(machine), THUMB_LSL, factor, 0);  // `muls` overwrites one factor
        return compute(machine, result, THUMB_MUL, product, value);
    }
    int amount = below >= 1 ? below : above;
    if (machine->cpu == CPU_CORTEX_M0)
        return compute(machine, result, below >= 1 ? THUMB_ADD : THUMB_SUB,
                       shift(machine, NULL, THUMB_LSL, value, amount), value);
    if (!result) result = new_virtual(machine);
    put(machine, (ThumbInstruction){below >= 1 ? THUMB_ADD : THUMB_RSB, .shift_amount = (uint8_t)amount}, result, value,
        value);
    return result;
}

Virtual *multiply_long_or_leave(MachineCode *machine, Virtual *left, Virtual *right, int slow) {
    Virtual *product = new_pair(machine);
    add_mention(machine, put(machine, (ThumbInstruction){.mnemonic = THUMB_SMULL}, product, left, right), product->high,
                ROLE_WRITTEN, FIELD_RA);
    put(machine, (ThumbInstruction){THUMB_CMP, .flags = FLAGS_SET, .shift = SHIFT_ASR, .shift_amount = 31}, NULL,
        product->high, product);
    branch(machine, CONDITION_NE, slow);
    return product;
}

Virtual *sign_extend(MachineCode *machine, Virtual *value, int bits) {
    if (bits == 8 || bits == 16) return compute(machine, NULL, bits == 8 ? THUMB_SXTB : THUMB_SXTH, NULL, value);
    if (machine->cpu == CPU_CORTEX_M0)
        return shift(machine, NULL, THUMB_ASR, shift(machine, NULL, THUMB_LSL, value, 32 - bits), 32 - bits);
    Virtual *result = new_virtual(machine);
    put(machine, (ThumbInstruction){THUMB_SBFX, IMMEDIATE(bits)}, result, value, NULL);
    return result;
}

void mask(MachineCode *machine, Virtual *result, Virtual *value, Virtual *bits) {
    int width = is_word(bits) ? power_of_two((uint32_t)bits->place.number + 1.0) : -1;
    ThumbInstruction direct = {THUMB_AND, IMMEDIATE(bits->place.number)};
    if (width == 8 || width == 16) {
        compute(machine, result, width == 8 ? THUMB_UXTB : THUMB_UXTH, NULL, value);
    } else if (width < 1 || thumb_size(machine->cpu, &direct)) {
        compute(machine, result, THUMB_AND, value, bits);
    } else if (machine->cpu != CPU_CORTEX_M0) {
        put(machine, (ThumbInstruction){THUMB_UBFX, IMMEDIATE(width)}, result, value, NULL);
    } else {
        shift(machine, result, THUMB_LSR, shift(machine, NULL, THUMB_LSL, value, 32 - width), 32 - width);
    }
}

// A quotient, or a little less: ((x >> before) * multiplier) >> after, with the product in 32 bits.
typedef struct Estimate {
    int before, after;
    uint32_t multiplier;  // 0 if there is none
    uint64_t most_left;   // of x, once the estimate times the divisor is taken away
} Estimate;

static Estimate find_exact_estimate(uint64_t divisor, uint64_t high) {
    for (int after = 1; after < 32; after++) {
        uint64_t multiplier = ((1ULL << after) + divisor - 1) / divisor;
        if (multiplier * high > UINT32_MAX) break;
        if ((multiplier * divisor - (1ULL << after)) * high < 1ULL << after)
            return (Estimate){0, after, (uint32_t)multiplier, divisor - 1};
    }
    return (Estimate){0};
}

// What is left comes from three roundings down: of the multiplier, of the first shift and of the second.
static Estimate find_estimate(uint64_t divisor, uint64_t high) {
    Estimate best = find_exact_estimate(divisor, high);
    if (best.multiplier) return best;
    best.most_left = high;
    for (int before = 0; before < 32; before++)
        for (int after = 0; after < 32; after++) {
            uint64_t scale = 1ULL << (before + after), multiplier = scale / divisor;
            if (multiplier > UINT32_MAX || multiplier * (high >> before) > UINT32_MAX) break;
            uint64_t left = (high * (scale % divisor) + scale - 1) / scale + (1ULL << before) - 1 + divisor;
            if (multiplier && left < best.most_left) best = (Estimate){before, after, (uint32_t)multiplier, left};
        }
    return best;
}

bool has_short_quotient(Fact dividend, Fact divisor) {
    if (!is_positive_constant(divisor)) return false;
    return power_of_two(divisor.low) >= 0 ||
           (dividend.low >= 0 && find_exact_estimate((uint64_t)divisor.low, (uint64_t)dividend.high).multiplier);
}

// Gives the quotient or the remainder of a word from 0 to `high`.
static Virtual *divide_in_steps(MachineCode *machine, Virtual *left, uint64_t high, Virtual *divisor,
                                bool is_remainder) {
    uint64_t number = (uint32_t)divisor->place.number;
    Virtual *quotient = NULL;
    for (Estimate step; high >= 2 * number && (step = find_estimate(number, high)).multiplier; high = step.most_left) {
        Virtual *top = shift(machine, NULL, THUMB_LSR, left, step.before);
        Virtual *part = shift(machine, NULL, THUMB_LSR,
                              multiply(machine, NULL, top, word(machine, (int32_t)step.multiplier)), step.after);
        if (!is_remainder) quotient = quotient ? compute(machine, NULL, THUMB_ADD, quotient, part) : part;
        if (is_remainder || step.most_left >= number)
            left = compute(machine, NULL, THUMB_SUB, left, multiply(machine, NULL, part, divisor));
    }
    if (!quotient) quotient = word(machine, 0);
    if (high < number) return is_remainder ? left : quotient;
    Virtual *rest = shift(machine, new_virtual(machine), THUMB_LSL, left, 0);
    Virtual *count = is_remainder ? NULL : shift(machine, new_virtual(machine), THUMB_LSL, quotient, 0);
    int done = new_label(machine->routine);
    for (; high >= number; high -= number) {
        compare(machine, rest, divisor);
        branch(machine, CONDITION_LO, done);
        if (is_remainder || high >= 2 * number) compute(machine, rest, THUMB_SUB, rest, divisor);
        if (count) compute(machine, count, THUMB_ADD, count, word(machine, 1));
    }
    place_label(machine, done);
    return is_remainder ? rest : count;
}

// `sign` is 0 or -1.
static Virtual *negate_if(MachineCode *machine, Virtual *value, Virtual *sign) {
    return compute(machine, NULL, THUMB_SUB, compute(machine, NULL, THUMB_EOR, value, sign), sign);
}

static Virtual *divide_by_constant(MachineCode *machine, Virtual *operands[2], Fact range, bool is_remainder) {
    if (range.low >= 0) return divide_in_steps(machine, operands[0], (uint64_t)range.high, operands[1], is_remainder);
    Virtual *sign = shift(machine, NULL, THUMB_ASR, operands[0], 31);
    Virtual *magnitude = divide_in_steps(machine, negate_if(machine, operands[0], sign),
                                         (uint64_t)MAX(range.high, -range.low), operands[1], is_remainder);
    return negate_if(machine, magnitude, sign);
}

// A negative dividend is first moved towards zero.
static Virtual *divide_by_shifting(MachineCode *machine, Virtual *dividend, int exponent) {
    Virtual *bias = shift(machine, NULL, THUMB_LSR, shift(machine, NULL, THUMB_ASR, dividend, 31), 32 - exponent);
    return shift(machine, NULL, THUMB_ASR, compute(machine, NULL, THUMB_ADD, dividend, bias), exponent);
}

void divide_in_line(MachineCode *machine, Virtual *result, Virtual *operands[2], const Fact ranges[2],
                    bool is_remainder) {
    int exponent = is_positive_constant(ranges[1]) ? power_of_two(ranges[1].low) : -1;
    if (exponent == 0 || (exponent > 0 && ranges[0].low >= 0)) {
        if (is_remainder)
            mask(machine, result, operands[0], word(machine, (int32_t)(ranges[1].low - 1)));
        else
            shift(machine, result, THUMB_LSR, operands[0], exponent);
    } else if (machine->cpu != CPU_CORTEX_M0) {
        ThumbMnemonic divide = is_int32(ranges[0]) && is_int32(ranges[1]) ? THUMB_SDIV : THUMB_UDIV;
        Virtual *quotient = compute(machine, is_remainder ? NULL : result, divide, operands[0], operands[1]);
        if (is_remainder)
            add_mention(machine, put(machine, (ThumbInstruction){.mnemonic = THUMB_MLS}, result, quotient, operands[1]),
                        operands[0], ROLE_READ, FIELD_RA);
    } else if (exponent < 0) {
        Virtual *constant[] = {operands[0], word(machine, (int32_t)(uint32_t)ranges[1].low)};
        copy(machine, result, divide_by_constant(machine, constant, ranges[0], is_remainder));
    } else if (is_remainder) {
        compute(machine, result, THUMB_SUB, operands[0],
                shift(machine, NULL, THUMB_LSL, divide_by_shifting(machine, operands[0], exponent), exponent));
    } else {
        copy(machine, result, divide_by_shifting(machine, operands[0], exponent));
    }
}
