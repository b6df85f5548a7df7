// The fixpoint's machinery: places whose facts grow, and the instructions that must be evaluated again when one does.
#pragma once

#include "compiler/passes/infer/lattice.h"
#include "compiler/passes/infer/record.h"
#include "compiler/support/bits.h"

// Where values meet: a variable, a field, a parameter, a result, or what the containers from one site hold.
typedef struct FlowPlace {
    Fact fact;
    Fact narrowed;  // the numbers that have flowed in during this round of narrowing
    int id;
    int growths;  // of its range
    InstructionList readers;
} FlowPlace;

// A function that some call reaches. The arrays go by value id.
typedef struct Activation {
    Function *function;
    FlowPlace *parameters, *result, *receiver;
    Instruction **instructions;
    int *first_user;  // in `users`; the next value's ends the run
    int *users;
    uint8_t *growths;
    Bits reached, evaluated, pending;
    int first_pending;
    int first_id;  // of its values, counted over the whole program
    bool is_queued[2];
} Activation;

typedef struct SiteState {
    Site *site;
    Fact fact;  // of this site alone
    FlowPlace *items, *length;
    FlowPlace *unknown_entries;  // of a map: what was stored under a computed key
    Table entries;               // and under each constant one
    bool is_allocated;           // of a function: it has closures besides the constant one
} SiteState;

// Summaries that stand for all sites at once: see unknown_sites.c.
typedef struct UnknownSites {
    FlowPlace *arguments, *receiver, *result;  // of calls
    FlowPlace *array_items, *map_items;        // what any container holds; kept only once `is_read`
    FlowPlace *stored_elements, *new_lengths;  // what any array is given
    bool is_read;
} UnknownSites;

typedef struct Queue {
    LIST(Activation *) waiting;
    int next;
} Queue;

typedef struct Solver {
    Arena *scratch;
    Program *program;
    SiteSets sets;
    LIST(SiteState *) sites;  // by id
    Table sites_by_identity;  // by class, function or allocation
    FlowPlace *new_sites;     // read by whatever works on unknown sites
    FlowPlace *thrown, *converted;
    FlowPlace *foreign;  // all that the code of packages can have got hold of
    UnknownSites *unknown;
    int growths;  // of all places so far

    Activation **activations;  // by function
    LIST(Activation *) active;
    FlowPlace *storage;  // by Storage.id
    LIST(FlowPlace *) places;
    Table readings;  // by place and reader
    int value_count;

    Queue queues[2];     // the first for code not yet reached
    FlowRecord *record;  // NULL but for the round that fills it
    Instruction *current;
    bool is_first_evaluation, is_narrowing;
} Solver;

FlowPlace *new_places(Solver *solver, int count);

// The instruction being evaluated is evaluated again whenever the place grows.
Fact read_place(Solver *solver, FlowPlace *place);
void flow_into(Solver *solver, FlowPlace *place, Fact fact);

// The same where the fact is that of an operand, or a part of it, which the record of flows can then name.
void pass_into(Solver *solver, FlowPlace *place, Instruction *value);
void pass_part_into(Solver *solver, FlowPlace *place, Instruction *value, Fact fact);

void wake_readers(Solver *solver, const FlowPlace *place);

// Its entry is reached once each parameter has a fact.
Activation *activate(Solver *solver, Function *function);

// Evaluates instructions until no fact grows. Returns whether there was any to evaluate.
bool reach_fixpoint(Solver *solver);

// Evaluates everything once more from the final facts, and keeps the narrower ranges. It wins back what widening lost.
void narrow_ranges(Solver *solver);

bool is_edge_taken(const Solver *solver, const Block *from, const Block *to);

// flows.c: the fact of the instruction, which is empty while it cannot complete. It also feeds the places it writes.
Fact evaluate(Solver *solver, Instruction *instruction);
