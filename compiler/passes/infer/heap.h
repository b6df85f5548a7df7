// The analysis's picture of the heap: sites, and what reading, writing and calling through them does.
#pragma once

#include "compiler/passes/infer/solver.h"

typedef struct ArgumentFacts {
    Instruction *const *values;
    int count;
    Fact others;           // what any further argument may be; empty when there is none
    bool is_first_passed;  // of those
} ArgumentFacts;

static inline ArgumentFacts arguments_from(const Instruction *instruction, int first) {
    int count = instruction->operands.count - first;
    return (ArgumentFacts){count > 0 ? instruction->operands.items + first : NULL, .count = count};
}

// sites.c

SiteState *instance_site(Solver *solver, Class *class);
SiteState *closure_site(Solver *solver, Function *function);

// The site of the arrays or maps that the instruction makes.
SiteState *container_site(Solver *solver, Instruction *allocation, ClassNumber class);

// NULL unless the virtual call's receiver can have exactly that class.
SiteState *dispatched_site(Solver *solver, const Instruction *call, const Class *class);

// Visits the fact's sites of those kinds: all that there are, if it does not know them.
#define FOR_EACH_SITE(state, solver, fact, kinds)                                    \
    for (int state##_position = 0, state##_once = 1; state##_once; state##_once = 0) \
        for (SiteState * state; (state = next_site(solver, fact, kinds, &state##_position));)
SiteState *next_site(Solver *solver, Fact fact, Kinds kinds, int *position);

// Of the arrays and maps among the values.
Fact load_items(Solver *solver, Fact containers);
void store_items(Solver *solver, Fact containers, Fact items);
void resize_arrays(Solver *solver, Fact arrays, bool may_shrink);

// The key is NULL when it is computed.
Fact load_entry(Solver *solver, SiteState *map, const Name *key);
void store_entry(Solver *solver, SiteState *map, const Name *key, Fact value);
void define_entry(Solver *solver, SiteState *map, const Name *key, Fact value);

Fact length_of(Solver *solver, Fact sequences);
bool is_within_arrays(Solver *solver, Fact arrays, Fact index);
Fact load_element(Solver *solver, Fact arrays, Fact index, bool in_bounds);
void store_element(Solver *solver, Fact arrays, Fact index, Fact value, bool in_bounds);

// members.c

Fact load_member(Solver *solver, Fact objects, const Member *member);
void store_member(Solver *solver, Fact objects, const Member *member, Fact value);
Fact call_member(Solver *solver, Fact objects, const Member *member, ArgumentFacts arguments);
Fact load_keyed(Solver *solver, Fact objects, Fact key);
void store_keyed(Solver *solver, Fact objects, Fact key, Fact value);

// Calls toString and valueOf on all that has flowed into Solver.converted.
void convert_objects(Solver *solver);

// unknown_sites.c

UnknownSites *new_unknown_sites(Solver *solver);
Fact call_unknown_function(Solver *solver, Fact receiver, ArgumentFacts arguments);
void spread_unknown_flows(Solver *solver);

// flows.c

// `self` is the first parameter: the receiver of a method, or the closure.
Fact call_blindly(Solver *solver, Function *function, Fact self, ArgumentFacts arguments);
Fact call_values(Solver *solver, Fact callees, Fact receiver, ArgumentFacts arguments);
