// Folds operators and checks whose operands' facts decide them, tidies the graph and removes unused code.
//
// It works from whatever facts there are, so it pays both before inference and after.
#pragma once

#include "compiler/ir/ir.h"
#include "compiler/passes/options.h"

void simplify(Program *program, const CompileOptions *options);
void simplify_function(Function *function, const CompileOptions *options);
