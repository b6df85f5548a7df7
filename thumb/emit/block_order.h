// The order of a function's blocks in flash.
#pragma once

#include "compiler/ir/ir.h"

// Each loop is in one piece, with its test at the bottom, so that an iteration takes one branch.
BlockList lay_out_blocks(Arena *arena, const Function *function);
