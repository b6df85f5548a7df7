// Lets the accesses to an array that are in bounds share the address of its elements, and loads that before a loop.
//
// Needs:  representations; and no later pass may move such an access.
// Sound because elements move only when their array is resized, and a word that points into them keeps them alive and
// where they are.
#pragma once

#include "compiler/ir/ir.h"
#include "compiler/passes/options.h"

void share_elements(Program *program, const CompileOptions *options);
