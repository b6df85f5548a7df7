// How much of each number its users look at, found backwards from the uses.
#pragma once

#include "compiler/ir/ir.h"

typedef enum Demand {
    DEMAND_LOW_BITS,       // only x | 0
    DEMAND_UNSIGNED_ZERO,  // -0 may be taken for 0
    DEMAND_EXACT,
} Demand;

// Says which operators may work on their operands' low bits: can_wrap(), or a guess at it.
typedef bool WrapTest(const Instruction *instruction);

// By value id.
Demand *find_demands(Arena *arena, const Function *function, WrapTest *wraps);

// The fact with -0, booleans and null as the integers they stand for.
Fact as_integers(Fact fact);

// Whether those are all whole, and so small that a double holds their neighbours too.
bool is_safe_integer(Fact fact);

// Whether it is a fair guess that a value with this fact is a small integer.
bool is_likely_integer(Fact fact);

// Whether the instruction takes that operand as `x | 0`, or as the same bits unsigned.
bool truncates(const Instruction *user, int index);

// Whether 32-bit arithmetic on the low bits of its operands gives the low bits of its result: that holds while the
// operands are whole and the exact result stays within 2^53.
bool can_wrap(const Instruction *instruction);
