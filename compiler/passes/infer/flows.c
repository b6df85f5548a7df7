// What each operation gives, and where it sends its operands.
#include "compiler/ir/operation.h"
#include "compiler/ir/program.h"
#include "compiler/passes/infer/heap.h"
#include "compiler/passes/infer/operators.h"
#include "compiler/passes/infer/results.h"
#include "compiler/passes/infer/texts.h"

static Fact join(Solver *solver, Fact first, Fact second) { return join_facts(&solver->sets, first, second); }
static Fact completed(void) { return fact_of_kinds(KIND_UNDEFINED); }
static Fact input(const Instruction *instruction, int index) { return operand(instruction, index)->fact; }

static Fact new_array(Solver *solver, Instruction *allocation, Fact items, Fact length) {
    SiteState *array = container_site(solver, allocation, CLASS_ARRAY);
    flow_into(solver, array->items, items);
    flow_into(solver, array->length, length);
    return array->fact;
}

static Fact array_of(Solver *solver, Instruction *allocation, ArgumentFacts arguments, int first) {
    Fact items = arguments.others;
    for (int i = first; i < arguments.count; i++) items = join(solver, items, arguments.values[i]->fact);
    int count = MAX(arguments.count - first, 0);
    return new_array(solver, allocation, items, fact_of_integers(count, arguments.others.kinds ? LENGTH_LIMIT : count));
}

// A function without a body was proved dead by an earlier run.
static Fact call_directly(Solver *solver, Function *function, const Instruction *call, Fact first) {
    if (!function->blocks.count) return (Fact){0};
    Activation *callee = activate(solver, function);
    for (int i = 0; i < function->parameters.count; i++)
        pass_part_into(solver, &callee->parameters[i], operand(call, i), i ? input(call, i) : first);
    return read_place(solver, callee->result);
}

Fact call_blindly(Solver *solver, Function *function, Fact self, ArgumentFacts arguments) {
    if (!function->blocks.count) return (Fact){0};
    Activation *callee = activate(solver, function);
    flow_into(solver, &callee->parameters[0], self);
    for (int i = 1; i < function->parameters.count; i++) {
        bool is_rest = function->has_rest && i == function->parameters.count - 1;
        FlowPlace *parameter = &callee->parameters[i];
        if (is_rest)
            flow_into(solver, parameter, array_of(solver, LAST(function->parameters), arguments, i - 1));
        else if (i <= arguments.count)
            pass_into(solver, parameter, arguments.values[i - 1]);
        else if (i == 1 && arguments.is_first_passed)
            flow_into(solver, parameter, arguments.others);
        else
            flow_into(solver, parameter, join(solver, arguments.others, fact_of_kinds(KIND_UNDEFINED)));
    }
    return read_place(solver, callee->result);
}

Fact call_values(Solver *solver, Fact callees, Fact receiver, ArgumentFacts arguments) {
    if (may_be(callees, KIND_FUNCTION) && !callees.sites) return call_unknown_function(solver, receiver, arguments);
    Fact result = {0};
    FOR_EACH_SITE (closure, solver, callees, KIND_FUNCTION) {
        Function *function = closure->site->function;
        result = join(solver, result, call_blindly(solver, function, closure->fact, arguments));
        if (function->uses_receiver && function->blocks.count)
            flow_into(solver, activate(solver, function)->receiver, receiver);
    }
    return result;
}

static Fact call_virtual(Solver *solver, const Instruction *call) {
    Fact result = {0};
    FOR_EACH (DispatchCase, target, call->dispatch->cases) {
        const SiteState *instance = dispatched_site(solver, call, target.class);
        if (instance) result = join(solver, result, call_directly(solver, target.function, call, instance->fact));
    }
    return result;
}

static void store_by_flow(Solver *solver, const Instruction *call) {
    const Native *native = call->native;
    Fact stored = native->flow & STORES_UNDEFINED ? fact_of_kinds(KIND_UNDEFINED) : (Fact){0};
    if (native->flow & STORES_ARGUMENT) stored = join(solver, stored, LAST(call->operands)->fact);
    if (native->flow & STORES_ITEMS) stored = join(solver, stored, load_items(solver, LAST(call->operands)->fact));
    if (stored.kinds) store_items(solver, input(call, 0), stored);
    if (native->effects != RUNS_CODE && native->effects & RESIZES)
        resize_arrays(solver, input(call, 0), may_shrink_array(native));
}

// Besides what it is given, a package's code can make primitives, buffers and arrays.
static Fact call_foreign(Solver *solver, Instruction *call, Fact arguments) {
    Fact made = new_array(solver, call, (Fact){0}, fact_of_native_type(N_SIZE));
    flow_into(solver, solver->foreign, join(solver, made, fact_of_kinds(KINDS_ALL & ~KINDS_TRACKED)));
    flow_into(solver, solver->foreign, fact_within(arguments, KINDS_TRACKED));
    Fact held = read_place(solver, solver->foreign), arrays = fact_within(held, KIND_ARRAY);
    flow_into(solver, solver->foreign, load_items(solver, arrays));
    store_items(solver, arrays, held);
    resize_arrays(solver, arrays, true);
    flow_into(solver, solver->foreign,
              call_values(solver, held, fact_of_kinds(KIND_UNDEFINED), (ArgumentFacts){.others = held}));
    return call->native->result == N_VALUE ? held : native_fact(call);
}

static Fact call_native(Solver *solver, Instruction *call) {
    const Native *native = call->native;
    store_by_flow(solver, call);
    Fact arguments = {0};
    FOR_EACH (Instruction *, argument, call->operands)
        if (native->flow && !is_number_type(native->parameters[argument_index]))
            arguments = join(solver, arguments, argument->fact);
    if (native->flow & FOREIGN) return call_foreign(solver, call, arguments);
    if (native->flow & CALLS_ARGUMENT)
        call_values(solver, arguments, fact_of_kinds(KIND_UNDEFINED),
                    (ArgumentFacts){.others = fact_of_kinds(KINDS_PRIMITIVE)});
    if (native->effects & NEVER_RETURNS) return (Fact){0};
    if (native->result == N_ARRAY)
        return new_array(
            solver, call,
            native->flow & RETURNS_ARGUMENT ? load_items(solver, arguments) : fact_of_kinds(KINDS_PRIMITIVE),
            fact_of_native_type(N_SIZE));
    if (native->id == NATIVE_string_join)
        return text_made_of(join(solver, load_items(solver, input(call, 0)), input(call, 1)));
    if (!(native->flow & (RETURNS_ARGUMENT | RETURNS_ITEM))) return native_fact(call);
    // A copy shares its original's site. One of a buffer is in the heap.
    Fact result = native->flow & RETURNS_ARGUMENT ? arguments : (Fact){0};
    if (may_be(result, KINDS_BUFFER)) result.kinds |= KIND_BUFFER;
    if (!(native->flow & RETURNS_ITEM)) return result;
    return join(solver, result, join(solver, load_items(solver, input(call, 0)), fact_of_kinds(KIND_UNDEFINED)));
}

static Fact new_instance(Solver *solver, const Instruction *allocation) {
    int count = 0;
    for (const Class *owner = allocation->class; owner; owner = owner->parent) count += owner->fields.count;
    for (const Class *owner = allocation->class; owner; owner = owner->parent)
        for (int i = owner->fields.count - 1; i >= 0; i--) {
            const Storage *storage = &owner->fields.items[i]->storage;
            if (--count < allocation->operands.count)
                pass_into(solver, &solver->storage[storage->id], operand(allocation, count));
            else if (!storage->is_initialized)
                flow_into(solver, &solver->storage[storage->id], fact_of_kinds(KIND_UNDEFINED));
        }
    return instance_site(solver, allocation->class)->fact;
}

static Fact new_closure(Solver *solver, const Instruction *allocation) {
    FOR_EACH (Field *, capture, allocation->function->captures)
        pass_into(solver, &solver->storage[capture->storage.id], operand(allocation, capture_index));
    SiteState *closure = closure_site(solver, allocation->function);
    closure->is_allocated = true;
    return closure->fact;
}

static Fact new_map(Solver *solver, Instruction *allocation) {
    SiteState *map = container_site(solver, allocation, CLASS_MAP);
    for (int i = 0; i < allocation->operands.count; i += 2)
        define_entry(solver, map, operand(allocation, i)->constant.text, input(allocation, i + 1));
    return map->fact;
}

static Fact merge_edges(Solver *solver, const Instruction *phi) {
    Fact merged = {0};
    FOR_EACH (Block *, predecessor, phi->block->predecessors)
        if (is_edge_taken(solver, predecessor, phi->block))
            merged = join(solver, merged, input(phi, predecessor_index));
    return merged;
}

static Fact parameter_fact(Solver *solver, Activation *activation, const Instruction *parameter) {
    FOR_EACH (Instruction *, declared, activation->function->parameters)
        if (declared == parameter) return read_place(solver, &activation->parameters[declared_index]);
    BUG("a parameter that is not declared");
}

static Fact evaluate_name(Solver *solver, Activation *activation, const Instruction *name) {
    switch ((NameOperation)name->operation) {
    case OP_CONSTANT: return name->fact;
    case OP_PARAMETER: return parameter_fact(solver, activation, name);
    case OP_PHI: return merge_edges(solver, name);
    case OP_REFINE: return refined_fact(&solver->sets, name);
    }
    NOT_IN_FAMILY(name->operation);
}

static Fact evaluate_storage(Solver *solver, const Instruction *access) {
    FlowPlace *place = &solver->storage[storage_of(access)->id];
    if (has_result(access)) return read_place(solver, place);
    pass_into(solver, place, LAST(access->operands));
    return completed();
}

static Fact evaluate_check(Solver *solver, const Instruction *check) {
    switch ((CheckOperation)check->operation) {
    case OP_CHECK_CLASS: return restrict_to_class(&solver->sets, input(check, 0), check->access.class, true);
    case OP_CHECK_PRESENT: return general_fact(check);
    }
    NOT_IN_FAMILY(check->operation);
}

static Fact evaluate_allocation(Solver *solver, Instruction *allocation) {
    switch ((AllocationOperation)allocation->operation) {
    case OP_NEW: return new_instance(solver, allocation);
    case OP_NEW_CLOSURE: return new_closure(solver, allocation);
    case OP_NEW_ARRAY: return array_of(solver, allocation, arguments_from(allocation, 0), 0);
    case OP_NEW_MAP: return new_map(solver, allocation);
    }
    NOT_IN_FAMILY(allocation->operation);
}

static Fact evaluate_lookup(Solver *solver, Instruction *access) {
    Fact object = input(access, 0);
    switch ((LookupOperation)access->operation) {
    case OP_GET_MEMBER: return load_member(solver, object, access->access.member);
    case OP_CALL_MEMBER: return call_member(solver, object, access->access.member, arguments_from(access, 1));
    case OP_GET_KEYED:
    case OP_GET_ENTRY: return load_keyed(solver, object, input(access, 1));
    case OP_KEYS: return new_array(solver, access, fact_of_kinds(KIND_STRING), fact_of_native_type(N_SIZE));
    case OP_SET_MEMBER: store_member(solver, object, access->access.member, input(access, 1)); break;
    case OP_SET_KEYED:
    case OP_SET_ENTRY: store_keyed(solver, object, input(access, 1), input(access, 2)); break;
    case OP_DELETE_KEY: store_items(solver, object, fact_of_kinds(KIND_UNDEFINED)); break;
    case OP_HAS_KEY: break;
    }
    return general_fact(access);
}

static Fact evaluate_item(Solver *solver, const Instruction *access) {
    Fact object = input(access, 0);
    switch ((ItemOperation)access->operation) {
    case OP_LENGTH: return length_of(solver, object);
    case OP_CHAR_CODE_AT: return operator_fact(access);
    case OP_GET_ELEMENT: return load_element(solver, object, input(access, 1), access->in_bounds);
    case OP_SET_ELEMENT: store_element(solver, object, input(access, 1), input(access, 2), access->in_bounds); break;
    case OP_ELEMENTS:
    case OP_GET_BYTE:
    case OP_SET_BYTE: break;
    }
    return general_fact(access);
}

static Fact evaluate_state(Solver *solver, Activation *activation, const Instruction *instruction) {
    switch ((StateOperation)instruction->operation) {
    case OP_RECEIVER: return read_place(solver, activation->receiver);
    case OP_CATCH: return read_place(solver, solver->thrown);
    case OP_END_TRY:
    case OP_ASSERT_FACT: break;
    }
    return completed();
}

static Fact evaluate_terminator(Solver *solver, Activation *activation, const Instruction *last) {
    switch ((TerminatorOperation)last->operation) {
    case OP_RETURN: pass_into(solver, activation->result, operand(last, 0)); break;
    case OP_THROW: pass_into(solver, solver->thrown, operand(last, 0)); break;
    case OP_TRY:
    case OP_JUMP:
    case OP_BRANCH:
    case OP_UNREACHABLE: break;
    }
    return completed();
}

static Fact evaluate_call(Solver *solver, Instruction *call) {
    switch ((CallOperation)call->operation) {
    case OP_CALL: return call_directly(solver, call->function, call, call->operands.count ? input(call, 0) : (Fact){0});
    case OP_CALL_VIRTUAL: return call_virtual(solver, call);
    case OP_CALL_VALUE: return call_values(solver, input(call, 0), input(call, 1), arguments_from(call, 2));
    case OP_APPLY:
        return call_values(solver, input(call, 0), input(call, 1),
                           (ArgumentFacts){.others = load_items(solver, input(call, 2))});
    case OP_CALL_NATIVE: return call_native(solver, call);
    }
    NOT_IN_FAMILY(call->operation);
}

Fact evaluate(Solver *solver, Instruction *instruction) {
    Operation operation = instruction->operation;
    Activation *activation = solver->activations[instruction->block->function->index];
    FOR_EACH (Instruction *, value, instruction->operands) {
        if (is_constant(value) && value->constant.kind == CONSTANT_FUNCTION)
            value->fact = closure_site(solver, value->constant.function)->fact;
        if (converts_object(instruction, value_index))
            flow_into(solver, solver->converted, fact_within(value->fact, KINDS_TRACKED));
    }
    switch (family_of(operation)) {
    case FAMILY_NAME: return evaluate_name(solver, activation, instruction);
    case FAMILY_STORAGE: return evaluate_storage(solver, instruction);
    case FAMILY_ARITHMETIC:
    case FAMILY_BITWISE:
    case FAMILY_COMPARISON:
    case FAMILY_PREDICATE:
    case FAMILY_GUARD:
    case FAMILY_TEXT: return operator_fact(instruction);
    case FAMILY_CHECK: return evaluate_check(solver, instruction);
    case FAMILY_ALLOCATION: return evaluate_allocation(solver, instruction);
    case FAMILY_LOOKUP: return evaluate_lookup(solver, instruction);
    case FAMILY_ITEM: return evaluate_item(solver, instruction);
    case FAMILY_CALL: return evaluate_call(solver, instruction);
    case FAMILY_STATE: return evaluate_state(solver, activation, instruction);
    case FAMILY_TERMINATOR: return evaluate_terminator(solver, activation, instruction);
    case FAMILY_CONVERSION: break;
    }
    BUG("inference runs before there are conversions");
}
