// Gives a value a new name wherever a branch or a check has shown something about it, so that one fact for each
// name is enough.
#pragma once

#include "compiler/ir/ir.h"

// Replaces the function's refinements with new ones, whose facts are not yet inferred.
void insert_refinements(Function *function);

// Their users go back to the values themselves, and keep their own facts.
void remove_refinements(Function *function);
