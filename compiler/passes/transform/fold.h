// Rewrites one instruction into a simpler one, or into a value that exists, by what is known of its operands.
#pragma once

#include "compiler/ir/ir.h"
#include "compiler/passes/options.h"

// It may insert instructions just before, and changes no edge but the order of a branch's two.
void fold_instruction(Instruction *instruction, const CompileOptions *options);
