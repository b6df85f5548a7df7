// Finds the values, fields, globals, parameters and results that are better kept as raw doubles.
//
// Soft floating point costs ten times a tagged integer's path, so a number that may have a fraction is not enough:
// it must come from one. An operator is a double if an operand is; a place is a double if nearly all that flows into it
// is.
#pragma once

#include "compiler/passes/analysis/reach.h"

// Sets AS_F64 on them. `may_be_raw` goes by Storage.id.
void choose_doubles(const Reach *reach, const Program *program, const bool *may_be_raw);
