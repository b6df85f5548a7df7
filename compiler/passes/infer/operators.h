// What an operator or a test gives, and what a test's outcome shows, worked out from the operands' facts alone.
#pragma once

#include "compiler/passes/infer/lattice.h"

// Of an instruction that is_operator().
Fact operator_fact(const Instruction *instruction);

// The values of the first operand of an OP_REFINE that pass its test.
Fact refined_fact(SiteSets *sets, const Instruction *refinement);

// The values of a guard's first operand that may pass it, and its outcomes. One with a single operand ignores the
// second.
Fact guarded_part(Operation guard, Fact fact, Fact other);
Fact guard_fact(Operation guard, Fact fact, Fact other);

// Whether == on two such values converts nothing, and so is ===.
bool compares_strictly(Fact left, Fact right);

// The outcomes of `instanceof`, as a fact.
Fact instance_test_fact(Fact fact, const Class *class);

// The constant for a fact that admits only one primitive, or NULL.
Instruction *constant_of_fact(Program *program, Fact fact);
