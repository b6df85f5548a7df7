// Moves work that is the same in every iteration of a hot loop to just before the loop.
//
// It runs again once there are representations, so that conversions move too.
//
// Sound because a value's fact follows from its operands', and those are outside the loop, refinements included; a load
// moves only if its object's fact proves it safe, or its global is sure to be set, and the loop writes nothing that it
// reads; and a check moves only if it would have been the loop's first visible act.
#pragma once

#include "compiler/ir/ir.h"
#include "compiler/passes/options.h"

void hoist_invariants(Program *program, const CompileOptions *options);
