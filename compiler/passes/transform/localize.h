// Takes out of memory the globals that need not be there.
#pragma once

#include "compiler/ir/ir.h"
#include "compiler/passes/options.h"

// A global that only the top-level code uses becomes SSA values, and one that only ever shows one constant becomes it.
//
// Needs:  no function that nothing reaches, and Storage.is_initialized.
// Leaves: phis whose facts are unknown.
// Sound because the top-level code runs once, and no other code can see what it alone names.
void localize_globals(Program *program, const CompileOptions *options);
