// The record of flows: for each place what went in, and for each instruction the places it read and whom it called.
#include "compiler/passes/infer/record.h"

#include "compiler/ir/operation.h"
#include "compiler/ir/program.h"
#include "compiler/passes/infer/lattice.h"

typedef struct Doings {
    IntList places_read;
    FunctionList callees;
} Doings;

struct FlowRecord {
    Arena *arena;
    Inflows *inflows;  // by place
    IntList *copied;   // by place: the places whose contents a native or a call copied into it
    Table doings;      // by instruction
};

FlowRecord *new_flow_record(Arena *arena, int place_count) {
    FlowRecord *record = NEW(arena, FlowRecord);
    *record = (FlowRecord){arena, .inflows = NEW_ARRAY(arena, Inflows, place_count),
                           .copied = NEW_ARRAY(arena, IntList, place_count)};
    return record;
}

static Doings *doings_of(FlowRecord *record, const Instruction *instruction) {
    Doings *doings = table_get(&record->doings, instruction);
    if (!doings) table_put(record->arena, &record->doings, instruction, doings = NEW(record->arena, Doings));
    return doings;
}

void record_read(FlowRecord *record, const Instruction *reader, int place) {
    Doings *doings = doings_of(record, reader);
    PUSH(record->arena, doings->places_read, place);
}

void record_call(FlowRecord *record, const Instruction *call, Function *callee) {
    Doings *doings = doings_of(record, call);
    FOR_EACH (Function *, known, doings->callees)
        if (known == callee) return;
    PUSH(record->arena, doings->callees, callee);
}

static bool includes(Fact whole, Fact part) {
    whole = fact_without(whole, KINDS_TRACKED);
    return are_same_facts(whole, join_facts(NULL, whole, fact_without(part, KINDS_TRACKED)));
}

// An argument that is left out is the one undefined that no operand brings but that has a source to point at.
void record_flow(FlowRecord *record, const Instruction *carrier, int place, Instruction *value, Fact fact) {
    if (!value && fact.kinds == KIND_UNDEFINED) value = constant_undefined(carrier->block->function->program);
    if (value) {
        PUSH(record->arena, record->inflows[place], (Inflow){value, carrier});
        return;
    }
    FOR_EACH (Instruction *, candidate, carrier->operands)
        if (candidate->fact.kinds & fact.kinds && includes(fact, candidate->fact))
            PUSH(record->arena, record->inflows[place], (Inflow){candidate, carrier});
    const Doings *doings = family_of(carrier->operation) == FAMILY_CALL ? table_get(&record->doings, carrier) : NULL;
    for (int i = 0; doings && i < doings->places_read.count; i++)
        PUSH(record->arena, record->copied[place], doings->places_read.items[i]);
}

Inflows recorded_inflows(Arena *arena, const FlowRecord *record, const Instruction *instruction) {
    Inflows all = {0};
    const Doings *doings = table_get(&record->doings, instruction);
    if (!doings) return all;
    IntList places = {0};
    Table seen = {0};
    FOR_EACH (int, place, doings->places_read) PUSH(arena, places, place);
    FOR_EACH (int, place, places) {
        if (table_get(&seen, &record->inflows[place])) continue;
        table_put(arena, &seen, &record->inflows[place], &places);
        FOR_EACH (Inflow, inflow, record->inflows[place]) PUSH(arena, all, inflow);
        FOR_EACH (int, source, record->copied[place]) PUSH(arena, places, source);
    }
    return all;
}

FunctionList recorded_callees(const FlowRecord *record, const Instruction *instruction) {
    const Doings *doings = table_get(&record->doings, instruction);
    return doings ? doings->callees : (FunctionList){0};
}
