// Turns access by name or key into field access, element access and direct or virtual calls.
#pragma once

#include "compiler/ir/ir.h"
#include "compiler/passes/options.h"

// Binds each access that names a class by what that class and its subclasses declare, and each key by the kinds of
// its operands.
//
// Leaves: a closure (as_value) for every method that could still be read as a value.
// Sound because the access's object has passed a check of that class.
void bind_members(Program *program, const CompileOptions *options);

// The part of binding that needs no class: a keyed access to an array, a buffer, a string or a map.
void bind_container_access(Instruction *access, const CompileOptions *options);
