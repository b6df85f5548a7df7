// Replaces a computation, a load, a check or a test by an earlier one that is sure to have given the same.
//
// A load is also answered by an earlier store or allocation, and a test by a branch that it has already decided.
// Sound because the earlier instruction dominates the later, and for a load no write that may reach it lies between.
#pragma once

#include "compiler/ir/ir.h"
#include "compiler/passes/options.h"

void reuse_values(Program *program, const CompileOptions *options);

// The same for the changes of representation, once they exist.
void reuse_conversions(Program *program, const CompileOptions *options);
