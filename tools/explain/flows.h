// The finished program's dataflow, read backwards: which values can become each value, across calls and memory.
//
// It serves explanations only. It may miss a way in, such as one through the runtime, and no decision rests on it.
#pragma once

#include "compiler/passes/count.h"

// A value on its way somewhere. A constant has no place of its own, so the instruction that passes it on stands in.
typedef struct Inflow {
    const Instruction *value, *carrier;
} Inflow;

typedef LIST(Inflow) Inflows;

typedef struct Flows {
    Arena *arena;
    const CountedProgram *counted;
    Table inflows;  // by a Storage, a parameter, a Function for its result, or a Site for its items
    Table users;    // by a Member or a Function: the instructions that reach it without knowing its signature
} Flows;

Flows *find_flows(Arena *arena, const CountedProgram *counted);

// The values that an instruction's result is copied or computed from.
Inflows inflows_of(Arena *arena, const Flows *flows, const Instruction *instruction);

// The functions that an instruction may call.
FunctionList callees_of(Arena *arena, const Flows *flows, const Instruction *instruction);

// The accesses to a member by name; or the calls of a function by name, by key or as a value.
InstructionList blind_users_of(const Flows *flows, const void *member_or_function);

// Whether it is arithmetic, whose result is a number made from its operands.
static inline bool is_arithmetic(Operation operation) { return operation >= OP_ADD && operation <= OP_TRUNC_DIVIDE; }

static inline bool is_access_by_name(Operation operation) {
    return operation == OP_GET_MEMBER || operation == OP_SET_MEMBER || operation == OP_CALL_MEMBER;
}

static inline bool is_access_by_key(Operation operation) {
    return operation == OP_GET_KEYED || operation == OP_SET_KEYED;
}
