// What inference saw flow where, kept for explanations (CompileOptions.records_flows). No decision rests on it.
//
// It describes the program as it was inferred. Later passes may have replaced or removed an instruction that it names.
#pragma once

#include "compiler/ir/ir.h"

// A value on its way somewhere. A constant has no place of its own, so the instruction that passes it on stands in.
typedef struct Inflow {
    const Instruction *value;
    const Instruction *carrier;
} Inflow;
typedef LIST(Inflow) Inflows;

typedef struct FlowRecord FlowRecord;

// The values that were stored in, passed to or returned through the places that the instruction reads.
Inflows recorded_inflows(Arena *arena, const FlowRecord *record, const Instruction *instruction);

// The functions that the instruction may call, itself or through the runtime.
FunctionList recorded_callees(const FlowRecord *record, const Instruction *instruction);

// For the solver, which names its places by number.
FlowRecord *new_flow_record(Arena *arena, int place_count);
void record_read(FlowRecord *record, const Instruction *reader, int place);
void record_call(FlowRecord *record, const Instruction *call, Function *callee);

// With no value, the carrier's operands that agree with the fact stand for it.
void record_flow(FlowRecord *record, const Instruction *carrier, int place, Instruction *value, Fact fact);
