// Devirtualisation: an access or a call that can reach only a few targets goes to them directly.
#pragma once

#include "compiler/ir/ir.h"
#include "compiler/passes/options.h"

// Binds the remaining accesses, virtual calls and calls of function values by the sites in their facts.
//
// Needs:  inferred facts.
// Leaves: a null check wherever the lookup it removed could have panicked, and new code whose facts are unknown.
// Sound because sites come from allocations, never from annotations: a receiver that travelled through `any` still
// lists everything it can be.
void devirtualize(Program *program, const CompileOptions *options);
