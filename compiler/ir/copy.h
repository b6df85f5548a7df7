// Copies a function's body, into a new function or into the place of a call.
#pragma once

#include "compiler/ir/ir.h"

// The copy has the same operands, payload and fact.
Instruction *append_copy(Block *block, const Instruction *original);

// For a function that captures nothing.
Function *clone_function(const Function *original);

// The callee has no `try` and does not use its receiver. The caller is left for analyze_graph() and
// apply_replacements().
void inline_call(Instruction *call);

// Roughly the halfwords that the code takes when compiled for size.
int instruction_cost(const Instruction *instruction);
int function_cost(const Function *function);
