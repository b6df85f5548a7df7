// Instruction selection: from a function's IR to steps on virtual registers, and on through allocation to a routine.
//
// Hot code tests for the usual case in line and leaves the rest to a slow path. All other code calls the runtime.
#pragma once

#include "thumb/emit/emitter.h"

void emit_function(Emitter *emitter, const Function *function);

// A routine that checks its argument's class, and loads the field if there is one.
Callee emit_check_helper(Emitter *emitter, const char *name, Class *class, const Field *field);
