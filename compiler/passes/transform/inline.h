// Replaces calls by the body of the function called.
#pragma once

#include "compiler/ir/ir.h"
#include "compiler/passes/options.h"

// Only where the body is no larger than the call. Before inference, that also keeps the callers' values apart.
void inline_small_functions(Program *program, const CompileOptions *options);

// Also where the call is the function's only use, and in hot code while the budget for speed lasts.
void inline_calls(Program *program, const CompileOptions *options);
