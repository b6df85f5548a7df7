// The part of the pass `ratios` for random generators and hashes: a product of two words, perhaps with a third added,
// of which only a remainder or the low word is used.
//
// Sound because a product below 2^53 is exact, and the natives for a larger one round it as doubles do.
#pragma once

#include "compiler/ir/ir.h"

// Returns whether it replaced the instruction, or an operand of it. The graph is then left to be analysed.
bool compute_long_product(Instruction *user, bool may_guard);
