// What the running program can reach: functions, classes, and the members that the runtime must find by name.
//
// It reads the facts on the instructions, whatever they are: with none inferred, every name reaches every class.
#pragma once

#include "compiler/ir/ir.h"

typedef enum Ways { BY_CALL = 1 << 0, BY_READ = 1 << 1, BY_WRITE = 1 << 2 } Ways;

typedef struct MemberReach {
    Member *member;
    Ways ways;
} MemberReach;

typedef struct ClassReach {
    bool is_instantiated;
    bool is_converted;            // the runtime may call its fixed slots
    Ways keyed_ways;              // what computed keys may do to it
    bool is_enumerated;           // its fields may be listed
    LIST(MemberReach *) members;  // only those it has
} ClassReach;

typedef struct FunctionReach {
    bool is_live;
    bool has_closure;
    bool is_dispatched;      // a case of a virtual call
    bool is_called_blindly;  // from a table or through a closure, by a caller that does not know its signature
    bool has_hidden_caller;  // not only by calls of a value whose fact lists it, and by natives that ignore its result
    int fewest_arguments;    // of a closure's blind calls
} FunctionReach;

// The arrays go by the index of a function, a class or a field.
typedef struct Reach {
    FunctionList live;
    FunctionReach *functions;
    ClassReach *classes;
    bool *is_field_named;  // the runtime may read or write it, so it must exist and be tagged
} Reach;

Reach find_reach(Arena *arena, Program *program);

// The same search in steps, for a caller that walks the top-level code in the order in which it runs.
typedef struct Search Search;
Search *begin_search(Arena *arena, Program *program);

// Gives the functions that may run for the first time during the instruction, in this fiber or another.
FunctionList search_from(Search *search, const Instruction *instruction);

// Gives those that calls already searched may run if they are made again, now that more objects and closures exist.
FunctionList search_onward(Search *search, bool runs_fibers);

// Takes the place of search_from() for a direct call whose callee the caller walks itself.
void search_operands(Search *search, const Instruction *instruction);

// The classes whose tables serve the values of a fact. With no sites known, that is all of the program's.
ClassList possible_classes(Arena *arena, const Program *program, Fact fact);

// Whether its parameters and result must stay as they were declared.
static inline bool has_fixed_signature(const Reach *reach, const Function *function) {
    return reach->functions[function->index].is_called_blindly || reach->functions[function->index].is_dispatched;
}

// Drops the bodies of the functions that nothing reaches.
void drop_unreached(Program *program, const Reach *reach);
void remove_unreached(Program *program);
