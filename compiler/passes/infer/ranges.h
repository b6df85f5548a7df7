// JavaScript's arithmetic on facts. Rounding never reverses an order, so bounds are computed as the values are.
#pragma once

#include "compiler/ir/ir.h"

// What the values become under unary plus.
Fact as_number(Fact fact);

// Whether the fact admits one number and nothing else.
bool is_single_number(Fact fact, double *number);

// The numbers from low to high, of the kinds in KINDS_RANGED that are given.
Fact fact_of_range(Kinds kinds, double low, double high);

// The fact with -0 counted as 0 in its range, as a comparison sees it.
Fact merge_zeros(Fact fact);

// Of an arithmetic or bitwise operator, on numbers. One with a single operand ignores the second.
Fact arithmetic_fact(Operation operation, Fact left, Fact right);
