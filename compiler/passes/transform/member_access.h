// What the passes bind and devirtualize share: the code that stands for an access by name, given the possible classes.
#pragma once

#include "compiler/ir/ir.h"
#include "compiler/passes/options.h"

// Zeroed but for the first three. Its functions and tables serve all the accesses of one pass.
typedef struct Binder {
    Arena *scratch;
    Program *program;
    const CompileOptions *options;
    Table accessors;  // by meaning and kind of access
    Table bindings;   // by list of classes, then by member and kind of access
} Binder;

static inline bool is_member_access(Operation operation) {
    return operation >= OP_GET_MEMBER && operation <= OP_CALL_MEMBER;
}

// Replaces the access, unless only the runtime can perform it. Built-in classes come first in the list, and accesses
// that pass the same list share their code.
void bind_member(Binder *binder, Instruction *access, const ClassList *classes);
