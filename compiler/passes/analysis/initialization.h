// Proves that globals and fields are stored before they are loaded, so that they need not be able to hold undefined.
#pragma once

#include "compiler/ir/ir.h"
#include "compiler/passes/options.h"

// Sets Storage.is_initialized, and never clears it. With facts on the values it proves more, so it may run again.
//
// Needs:  bound members.
// Sound because a global's store must lie on every path through the top-level code, ahead of all code that may load it,
// in any fiber. For fields, see construction.h.
void prove_initialization(Program *program, const CompileOptions *options);

// By global: whether that proof holds for the code as it now stands, with each load taken to run whenever its function
// does. An earlier proof may have rested on a callback that was made later, and has since been inlined.
const bool *find_globals_stored_first(Arena *arena, Program *program);
