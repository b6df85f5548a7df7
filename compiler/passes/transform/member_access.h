// What the passes bind and devirtualize share: the code that stands for an access by name, given the possible classes.
#pragma once

#include "compiler/ir/ir.h"
#include "compiler/passes/options.h"

// Zeroed but for the first three. Its functions and tables serve all the accesses of one pass.
typedef struct MemberBinder {
    Arena *scratch;
    Program *program;
    const CompileOptions *options;
    Table accessors;  // by meaning and kind of access
    Table bindings;   // by list of classes, then by member and kind of access
} MemberBinder;

// Replaces the access, unless only the runtime can perform it. Built-in classes come first in the list, and accesses
// that pass the same list share their code.
void bind_member(MemberBinder *binder, Instruction *access, const ClassList *classes);
