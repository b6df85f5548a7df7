// Simplifies a function's graph: decided branches, empty blocks, straight runs of blocks, and branches on a phi.
#pragma once

#include "compiler/ir/ir.h"

// Returns whether it changed anything.
bool tidy_graph(Function *function);
