// Marks an access as in bounds where comparisons have shown its index to be below the length.
//
// Needs:  facts, which prove the index a whole number that is not negative.
// Sound because the length that bounds the index was read from the same value, and nothing since can have shrunk it.
#pragma once

#include "compiler/ir/ir.h"
#include "compiler/passes/options.h"

void prove_bounds(Program *program, const CompileOptions *options);
