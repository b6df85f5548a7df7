// The finished program's dataflow, read backwards: which values can become each value, across calls and memory.
//
// Inference recorded it (record.h), so the program must have been compiled with CompileOptions.records_flows.
#pragma once

#include "compiler/passes/count.h"
#include "compiler/passes/infer/record.h"

typedef struct Flows {
    Arena *arena;
    const CountedProgram *counted;
    Table users;  // by a Member or a Function: the instructions that reach it without knowing its signature
} Flows;

Flows *find_flows(Arena *arena, const CountedProgram *counted);

// The values that an instruction's result is copied or computed from.
Inflows inflows_of(Arena *arena, const Flows *flows, const Instruction *instruction);

// The functions that an instruction may call.
FunctionList callees_of(Arena *arena, const Flows *flows, const Instruction *instruction);

// The accesses to a member by name; or the calls of a function by name, by key or as a value.
InstructionList blind_users_of(const Flows *flows, const void *member_or_function);

static inline bool is_access_by_key(Operation operation) {
    return operation == OP_GET_KEYED || operation == OP_SET_KEYED;
}
