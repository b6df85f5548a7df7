// Removes the fields, captures, globals, parameters and results whose values nothing needs, and the code that makes
// them.
#pragma once

#include "compiler/ir/ir.h"
#include "compiler/passes/options.h"

// A value is needed only if something observable depends on it, through any number of places and calls.
//
// Leaves: Field.is_dropped and Function.returns_nothing set. A call whose result is not used may give any word.
// Sound because what the runtime finds by name, and what an uncaught exception shows, counts as needed; and a function
// whose callers do not know it loses only its last parameters, which any caller may pass in excess.
void remove_dead_members(Program *program, const CompileOptions *options);
