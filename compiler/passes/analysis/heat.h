// Decides which code is compiled for speed: loops, recursion and what they call, the busiest first, while a budget
// lasts. It sets Function.hot_depth.
//
// In a game nearly everything runs under the frame loop, so without the budget nothing would be compiled for size. The
// *engine*, which is MakeCode's own packages, has only a part of it, and none for its dormant code (dormancy.h).
#pragma once

#include "compiler/ir/ir.h"
#include "compiler/passes/options.h"

void find_hot_code(Program *program, const CompileOptions *options);

// A guess at how often the block runs.
double frequency_of(const Block *block);

// Whether the user wrote the code or asked the library for it, as against a package such as a game's engine.
bool is_for_user(const Block *block);

// How much code, by instruction_cost(), is compiled for speed. It costs about as many bytes more than if it were not.
enum { SPEED_BUDGET = 6000 };
