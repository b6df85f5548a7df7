// The cheapest sequences for shifting, multiplying, masking and dividing words. A NULL result makes a new register.
#pragma once

#include "compiler/ir/fact.h"
#include "thumb/emit/machine.h"

Virtual *shift(MachineCode *machine, Virtual *result, ThumbMnemonic mnemonic, Virtual *value, int amount);
Virtual *multiply(MachineCode *machine, Virtual *result, Virtual *value, Virtual *factor);
// ARMv7E-M only: gives the product, or goes to `slow` if it needs more than a word.
Virtual *multiply_long_or_leave(MachineCode *machine, Virtual *left, Virtual *right, int slow);
Virtual *sign_extend(MachineCode *machine, Virtual *value, int bits);
void mask(MachineCode *machine, Virtual *result, Virtual *value, Virtual *bits);

static inline bool is_positive_constant(Fact range) { return range.low == range.high && range.low > 0; }

// Whether a shift or one multiplication divides.
bool has_short_quotient(Fact dividend, Fact divisor);

// Truncates. On ARMv6-M the divisor must be a positive constant. It leaves an open stub open.
void divide_in_line(MachineCode *machine, Virtual *result, Virtual *operands[2], const Fact ranges[2],
                    bool is_remainder);

// left OP (right << places)
Virtual *combine_shifted(MachineCode *machine, Virtual *result, ThumbMnemonic mnemonic, Virtual *left, Virtual *right,
                         int places);
