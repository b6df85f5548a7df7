// Makes a long literal's object first, and stores each element as soon as it is computed. Otherwise all would wait in
// the frame, and a table of a few hundred rows would overflow the stack.
//
// Needs:  representations, and frozen literals.
// Sound because nothing can see the object before the place where it used to be made, and by then it is complete. An
// element in the same loop as that place is computed once for each time that the place is reached.
#pragma once

#include "compiler/ir/ir.h"
#include "compiler/passes/options.h"

void fill_literals(Program *program, const CompileOptions *options);
