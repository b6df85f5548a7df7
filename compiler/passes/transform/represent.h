// Chooses each value's representation, and makes every change of representation an instruction.
//
// Needs:  a sound fact on every value; with none inferred, only what an operation itself produces is raw.
// Leaves: every operand that is not a constant in the representation that its user takes; numeric operands on every
//         arithmetic operator but a generic `add` or comparison; no critical edges.
// Sound because a value is raw only where its fact proves that the raw form is exact, or where all its users
// look at no more than the raw form keeps.
#pragma once

#include "compiler/ir/ir.h"
#include "compiler/passes/options.h"

void choose_representations(Program *program, const CompileOptions *options);
