// Works out in integers a formula with fractions whose result is rounded, truncated or compared.
//
// Needs:  facts, and heat: only hot code gets guards.
// Sound because the formula's true value is a ratio of two words, which is either on a boundary of the rounding or
// further from one than the doubles' errors can add up to. On a boundary, either the doubles are proved exact or a
// guard leaves the work to them.
#pragma once

#include "compiler/ir/ir.h"
#include "compiler/passes/options.h"

void compute_ratios(Program *program, const CompileOptions *options);
