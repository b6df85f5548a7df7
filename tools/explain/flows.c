// Asks the record of inference about the finished program, whose instructions later passes have changed a little.
#include "tools/explain/flows.h"

#include "compiler/ir/calls.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/operation.h"
#include "compiler/ir/program.h"

static const FlowRecord *record_of(const Flows *flows) { return counted_program(flows->counted)->flows; }

// With inference off, a name may reach each method so named, and a function value may be any closure.
static FunctionList conceivable_callees(Arena *arena, const Flows *flows, const Instruction *call) {
    FunctionList callees = {0};
    const Reach *reach = counted_reach(flows->counted);
    if (call->operation == OP_CALL_VALUE || call->operation == OP_APPLY)
        FOR_EACH (Function *, function, reach->live)
            if (reach->functions[function->index].has_closure) PUSH(arena, callees, function);
    if (call->operation != OP_CALL_MEMBER) return callees;
    FOR_EACH (Class *, class, counted_program(flows->counted)->classes)
        FOR_EACH (Method *, method, class->methods)
            if (method->member == call->access.member) PUSH(arena, callees, method->function);
    return callees;
}

FunctionList callees_of(Arena *arena, const Flows *flows, const Instruction *instruction) {
    FunctionList all = {0}, callees = {0};
    if (has_known_callees(instruction))
        for (int i = 0; i < callee_count(instruction); i++) PUSH(arena, all, callee_at(instruction, i));
    else if (record_of(flows))
        all = recorded_callees(record_of(flows), instruction);
    else
        all = conceivable_callees(arena, flows, instruction);
    Table seen = {0};
    FOR_EACH (Function *, function, all) {
        if (table_get(&seen, function) || !counted_reach(flows->counted)->functions[function->index].is_live) continue;
        table_put(arena, &seen, function, function);
        PUSH(arena, callees, function);
    }
    return callees;
}

static void add_user(Flows *flows, const void *used, Instruction *user) {
    InstructionList *users = table_get(&flows->users, used);
    if (!users) table_put(flows->arena, &flows->users, used, users = NEW(flows->arena, InstructionList));
    PUSH(flows->arena, *users, user);
}

static void add_computed_key(Flows *flows, Arena *scratch, Instruction *access) {
    if (is_only(operand(access, 1)->fact, KINDS_NUMBER)) return;
    ClassList classes = possible_classes(scratch, counted_program(flows->counted), operand(access, 0)->fact);
    FOR_EACH (Class *, class, classes)
        FOR_EACH (MemberReach *, reached, counted_reach(flows->counted)->classes[class->index].members)
            add_user(flows, reached->member, access);
}

static void add_blind_uses(Flows *flows, Arena *scratch, Instruction *user) {
    if (user->operation == OP_CALL || user->operation == OP_CALL_VIRTUAL) return;
    FunctionList callees = callees_of(scratch, flows, user);
    FOR_EACH (Function *, callee, callees) add_user(flows, callee, user);
    if (is_member_access(user->operation)) add_user(flows, user->access.member, user);
    if (is_access_by_key(user->operation)) add_computed_key(flows, scratch, user);
}

Flows *find_flows(Arena *arena, const CountedProgram *counted) {
    Flows *flows = NEW(arena, Flows);
    *flows = (Flows){.arena = arena, .counted = counted};
    FOR_EACH (Function *, function, counted_reach(counted)->live) {
        Arena scratch = {0};
        FOR_EACH (Block *, block, function->blocks)
            FOR_EACH_INSTRUCTION (instruction, block) add_blind_uses(flows, &scratch, instruction);
        arena_release(&scratch);
    }
    return flows;
}

InstructionList blind_users_of(const Flows *flows, const void *member_or_function) {
    const InstructionList *users = table_get(&flows->users, member_or_function);
    return users ? *users : (InstructionList){0};
}

Inflows inflows_of(Arena *arena, const Flows *flows, const Instruction *instruction) {
    Inflows all = {0};
    Operation operation = instruction->operation;
    if (is_alias(instruction) || operation == OP_TO_TAGGED || operation == OP_TO_DOUBLE)
        PUSH(arena, all, (Inflow){operand(instruction, 0), instruction});
    if (operation == OP_PHI)
        FOR_EACH (Instruction *, value, instruction->operands)
            PUSH(arena, all, (Inflow){value, instruction->block->predecessors.items[value_index]->last});
    if (is_arithmetic(operation))
        FOR_EACH (Instruction *, value, instruction->operands) PUSH(arena, all, (Inflow){value, instruction});
    Inflows recorded = record_of(flows) ? recorded_inflows(arena, record_of(flows), instruction) : (Inflows){0};
    FOR_EACH (Inflow, inflow, recorded) {
        Instruction *value = current_value((Instruction *)inflow.value);
        if (inflow.carrier->block && (is_constant(value) || value->block))
            PUSH(arena, all, (Inflow){value, inflow.carrier});
    }
    return all;
}
