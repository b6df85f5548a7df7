// One walk files every store, argument and returned value under the place that it goes to.
#include "tools/explain/flows.h"

#include "compiler/ir/operation.h"
#include "compiler/ir/program.h"

typedef LIST(Meaning) Meanings;

static int site_count(Fact fact) { return fact.sites ? fact.sites->count : 0; }

static Meanings meanings_of(Arena *arena, const Flows *flows, const Instruction *access) {
    Meanings meanings = {0};
    if (!is_access_by_name(access->operation)) return meanings;
    ClassList classes = possible_classes(arena, counted_program(flows->counted), operand(access, 0)->fact);
    FOR_EACH (Class *, class, classes)
        if (is_builtin(class) || counted_reach(flows->counted)->classes[class->index].is_instantiated)
            PUSH(arena, meanings, find_meaning(class, access->access.member));
    return meanings;
}

static void add_closures(Arena *arena, const Flows *flows, Fact fact, FunctionList *callees) {
    if (!may_be(fact, KIND_FUNCTION)) return;
    for (int i = 0; i < site_count(fact); i++)
        if (fact.sites->sites[i]->function) PUSH(arena, *callees, fact.sites->sites[i]->function);
    if (fact.sites) return;
    const Reach *reach = counted_reach(flows->counted);
    FOR_EACH (Function *, function, reach->live)
        if (reach->functions[function->index].has_closure) PUSH(arena, *callees, function);
}

static void add_member_callees(Arena *arena, const Flows *flows, const Instruction *access, FunctionList *callees) {
    bool calls = access->operation == OP_CALL_MEMBER;
    Meanings meanings = meanings_of(arena, flows, access);
    FOR_EACH (Meaning, meaning, meanings) {
        Function *accessor = access->operation == OP_SET_MEMBER ? meaning.setter : meaning.getter;
        if (accessor) PUSH(arena, *callees, accessor);
        if (calls && meaning.method) PUSH(arena, *callees, meaning.method);
        if (calls && meaning.field) add_closures(arena, flows, meaning.field->storage.fact, callees);
    }
    Fact object = operand(access, 0)->fact;
    for (int i = 0; calls && i < site_count(object); i++)
        if (object.sites->sites[i]->class->builtin == CLASS_MAP)
            add_closures(arena, flows, *object.sites->sites[i]->items, callees);
}

FunctionList callees_of(Arena *arena, const Flows *flows, const Instruction *instruction) {
    FunctionList all = {0}, callees = {0};
    Operation operation = instruction->operation;
    if (operation == OP_CALL) {
        PUSH(arena, all, instruction->function);
    } else if (operation == OP_CALL_VIRTUAL) {
        FOR_EACH (DispatchCase, target, instruction->dispatch->cases) PUSH(arena, all, target.function);
    } else if (operation == OP_CALL_VALUE || operation == OP_APPLY) {
        add_closures(arena, flows, operand(instruction, 0)->fact, &all);
    } else if (operation == OP_CALL_NATIVE && instruction->native->flow & CALLS_ARGUMENT) {
        FOR_EACH (Instruction *, argument, instruction->operands) add_closures(arena, flows, argument->fact, &all);
    } else if (is_access_by_name(operation)) {
        add_member_callees(arena, flows, instruction, &all);
    }
    Table seen = {0};
    FOR_EACH (Function *, function, all) {
        if (table_get(&seen, function) || !counted_reach(flows->counted)->functions[function->index].is_live) continue;
        table_put(arena, &seen, function, function);
        PUSH(arena, callees, function);
    }
    return callees;
}

static void add_inflow(Flows *flows, const void *place, const Instruction *value, const Instruction *carrier) {
    Inflows *inflows = table_get(&flows->inflows, place);
    if (!inflows) table_put(flows->arena, &flows->inflows, place, inflows = NEW(flows->arena, Inflows));
    PUSH(flows->arena, *inflows, (Inflow){value, carrier});
}

static void add_item(Flows *flows, Fact container, const Instruction *value, const Instruction *carrier) {
    for (int i = 0; i < site_count(container); i++) add_inflow(flows, container.sites->sites[i], value, carrier);
}

static void add_user(Flows *flows, const void *used, Instruction *user) {
    InstructionList *users = table_get(&flows->users, used);
    if (!users) table_put(flows->arena, &flows->users, used, users = NEW(flows->arena, InstructionList));
    PUSH(flows->arena, *users, user);
}

// An argument that is left out arrives as undefined. What `apply` and the runtime pass is not known.
static void add_call(Flows *flows, Instruction *call, const Function *callee) {
    Operation operation = call->operation;
    if (operation != OP_CALL && operation != OP_CALL_VIRTUAL) add_user(flows, callee, call);
    if (operation == OP_APPLY || operation == OP_CALL_NATIVE) return;
    FOR_EACH (Instruction *, parameter, callee->parameters) {
        int index = parameter_index + (operation == OP_CALL_VALUE);
        add_inflow(flows, parameter,
                   index < call->operands.count ? operand(call, index) : constant_undefined(callee->program), call);
    }
}

static void add_computed_key(Flows *flows, Arena *scratch, Instruction *access) {
    if (is_only(operand(access, 1)->fact, KINDS_NUMBER)) return;
    ClassList classes = possible_classes(scratch, counted_program(flows->counted), operand(access, 0)->fact);
    FOR_EACH (Class *, class, classes)
        FOR_EACH (MemberReach *, reached, counted_reach(flows->counted)->classes[class->index].members)
            add_user(flows, reached->member, access);
}

static void add_stores(Flows *flows, Arena *scratch, const Instruction *store) {
    Operation operation = store->operation;
    FOR_EACH (Instruction *, value, store->operands) {
        if (operation == OP_NEW) add_inflow(flows, &store->class->fields.items[value_index]->storage, value, store);
        if (operation == OP_NEW_CLOSURE)
            add_inflow(flows, &store->function->captures.items[value_index]->storage, value, store);
        if (operation == OP_NEW_ARRAY || (operation == OP_NEW_MAP && value_index % 2))
            add_item(flows, store->fact, value, store);
        if (operation == OP_CALL_NATIVE && store->native->flow & STORES_ARGUMENT &&
            store->native->parameters[value_index] == N_VALUE)
            add_item(flows, operand(store, 0)->fact, value, store);
    }
    if (has_result(store) || !store->operands.count) return;
    const Instruction *value = LAST(store->operands);
    if (storage_of(store)) add_inflow(flows, storage_of(store), value, store);
    if (operation == OP_RETURN) add_inflow(flows, store->block->function, value, store);
    if (operation == OP_SET_ELEMENT || operation == OP_SET_ENTRY || operation == OP_SET_KEYED ||
        operation == OP_SET_MEMBER)
        add_item(flows, operand(store, 0)->fact, value, store);
    Meanings meanings = meanings_of(scratch, flows, store);
    FOR_EACH (Meaning, meaning, meanings)
        if (meaning.field) add_inflow(flows, &meaning.field->storage, value, store);
}

Flows *find_flows(Arena *arena, const CountedProgram *counted) {
    Flows *flows = NEW(arena, Flows);
    *flows = (Flows){.arena = arena, .counted = counted};
    FOR_EACH (Function *, function, counted_reach(counted)->live) {
        Arena scratch = {0};
        FOR_EACH (Block *, block, function->blocks)
            FOR_EACH_INSTRUCTION (instruction, block) {
                add_stores(flows, &scratch, instruction);
                FunctionList callees = callees_of(&scratch, flows, instruction);
                FOR_EACH (Function *, callee, callees) add_call(flows, instruction, callee);
                if (is_access_by_name(instruction->operation)) add_user(flows, instruction->access.member, instruction);
                if (is_access_by_key(instruction->operation)) add_computed_key(flows, &scratch, instruction);
            }
        arena_release(&scratch);
    }
    return flows;
}

InstructionList blind_users_of(const Flows *flows, const void *member_or_function) {
    const InstructionList *users = table_get(&flows->users, member_or_function);
    return users ? *users : (InstructionList){0};
}

static void gather(Arena *arena, const Flows *flows, const void *place, Inflows *all) {
    const Inflows *inflows = table_get(&flows->inflows, place);
    for (int i = 0; inflows && i < inflows->count; i++) PUSH(arena, *all, inflows->items[i]);
}

static bool reads_item(const Instruction *instruction) {
    Operation operation = instruction->operation;
    return operation == OP_GET_ELEMENT || operation == OP_GET_ENTRY || operation == OP_GET_KEYED ||
           operation == OP_GET_MEMBER || (operation == OP_CALL_NATIVE && instruction->native->flow & RETURNS_ITEM);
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
    if (operation == OP_PARAMETER) gather(arena, flows, instruction, &all);
    if (storage_of(instruction)) gather(arena, flows, storage_of(instruction), &all);
    for (int i = 0; reads_item(instruction) && i < site_count(operand(instruction, 0)->fact); i++)
        gather(arena, flows, operand(instruction, 0)->fact.sites->sites[i], &all);
    Meanings meanings = operation == OP_GET_MEMBER ? meanings_of(arena, flows, instruction) : (Meanings){0};
    FOR_EACH (Meaning, meaning, meanings)
        if (meaning.field) gather(arena, flows, &meaning.field->storage, &all);
    FunctionList callees = operation == OP_CALL_NATIVE ? (FunctionList){0} : callees_of(arena, flows, instruction);
    FOR_EACH (Function *, callee, callees) gather(arena, flows, callee, &all);
    return all;
}
