// Scalar replacement: an object that never leaves the function that makes it is not allocated.
#pragma once

#include "compiler/ir/ir.h"
#include "compiler/passes/options.h"

// Turns the fields of such instances, cells and closures, and the elements of such short arrays, into SSA values.
//
// Needs:  inlining to have brought the uses to the allocation.
// Leaves: phis whose facts are unknown.
// Sound because every use is a load, a store or a test of the one value, so no other name for the object exists; and
// as the value enters no phi, only the newest of a loop's objects is ever in use.
void replace_by_scalars(Program *program, const CompileOptions *options);
