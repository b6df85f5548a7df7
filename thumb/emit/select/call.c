// Calls of every kind, and the accesses by name and by key that become calls to the runtime.
#include "thumb/emit/select/context.h"
#include "thumb/emit/thunks.h"
#include "thumb/emit/virtual_calls.h"

static Virtual *used_result(Selection *selection, const Instruction *instruction) {
    return has_result(instruction) && selection->uses[instruction->id] ? result_of(selection, instruction) : NULL;
}

static void select_bound_call(Selection *selection, const Instruction *instruction, const BoundCall *bound) {
    const Callee *thunk = selection->is_fast ? NULL : bound_call_thunk(selection->emitter, bound);
    Virtual *constant = thunk ? NULL : literal_virtual(selection, bound->constant);
    CallSite site = {thunk ? thunk->symbol : bound->routine, .words = input_words(selection, instruction, 0),
                     .result = used_result(selection, instruction)};
    if (bound->position == THUMB_IP)
        site.count = constant;
    else if (bound->position == site.words.count)
        add_words(selection, &site.words, constant);
    else
        site.words.items[bound->position] = constant;
    selection->machine->note.panic = bound->name;
    call(selection->machine, site);
}

static void select_virtual_call(Selection *selection, const Instruction *instruction) {
    MachineCode *machine = selection->machine;
    VirtualRoute route = route_virtual_call(selection->emitter, instruction, selection->is_fast);
    CallSite site = {route.thunk, .words = input_words(selection, instruction, 0),
                     .result = used_result(selection, instruction)};
    if (route.table) {
        Virtual *class = load(machine, NULL, THUMB_LDRH, site.words.items[0], HEADER_CLASS_OFFSET);
        Virtual *table = address_of(machine, route.table, route.first_class * -4);
        site.target = new_virtual(machine);
        access_word(machine, THUMB_LDR, site.target, table, class);
    }
    if (route.table || route.thunk) call(machine, site);
}

typedef struct Needs {
    bool count, receiver;
} Needs;

// What any function that the callee can be wants of its caller.
static Needs needs_of(const Emitter *emitter, Fact callee) {
    if (!callee.sites) return (Needs){emitter->has_wrapped_closure, emitter->has_receiver_closure};
    Needs needs = {0};
    for (int i = 0; i < callee.sites->count; i++) {
        const Function *function = callee.sites->sites[i]->function;
        needs.count |= function && wrapper_reason(emitter->counted, function) != WRAPPER_NONE;
        needs.receiver |= function && function->uses_receiver;
    }
    return needs;
}

static void select_value_call(Selection *selection, const Instruction *instruction) {
    MachineCode *machine = selection->machine;
    Needs needs = needs_of(selection->emitter, operand(instruction, 0)->fact);
    Virtual *closure = input(selection, instruction, 0);
    if (needs.receiver && !is_only(operand(instruction, 1)->fact, KIND_UNDEFINED)) {
        int offered = new_label(machine->routine);
        compare(machine, load(machine, NULL, THUMB_LDRH, closure, HEADER_CLASS_OFFSET),
                word(machine, CLASS_RECEIVER_FUNCTION));
        branch(machine, CONDITION_NE, offered);
        store(machine, input(selection, instruction, 1), machine->statics, STATICS_RECEIVER_OFFSET);
        place_label(machine, offered);
    }
    CallSite site = {.target = load(machine, NULL, THUMB_LDR, closure, CLOSURE_CODE_OFFSET),
                     .count = needs.count ? word(machine, instruction->operands.count - 2) : NULL,
                     .result = used_result(selection, instruction)};
    for (int i = 0; i < instruction->operands.count; i++)
        if (i != 1) add_words(selection, &site.words, input(selection, instruction, i));
    call(machine, site);
}

static NativeId keyed_native(Operation operation) {
    switch ((LookupOperation)operation) {
    case OP_GET_KEYED: return NATIVE_keyed_get;
    case OP_SET_KEYED: return NATIVE_keyed_set;
    case OP_HAS_KEY: return NATIVE_keyed_has;
    case OP_DELETE_KEY: return NATIVE_keyed_delete;
    case OP_KEYS: return NATIVE_object_keys;
    case OP_GET_ENTRY: return NATIVE_map_get;
    case OP_SET_ENTRY: return NATIVE_map_set;
    case OP_GET_MEMBER:
    case OP_SET_MEMBER:
    case OP_CALL_MEMBER: break;
    }
    BUG("an access by name is a bound call");
}

void select_lookup(Selection *selection, const Instruction *access) {
    BoundCall bound;
    if (find_bound_call(selection->emitter, access, &bound))
        select_bound_call(selection, access, &bound);
    else
        call_native_for(selection, keyed_native(access->operation), access);
}

static void select_direct_call(Selection *selection, const Instruction *instruction) {
    const Callee *callee = &selection->emitter->functions[instruction->function->index];
    call(selection->machine, (CallSite){callee->symbol, .words = input_words(selection, instruction, 0),
                                        .result = used_result(selection, instruction), .kept = callee->kept});
}

// Some have a lesser form, which links less of the runtime.
static void select_native_call(Selection *selection, const Instruction *call) {
    if (call->native->id == NATIVE_console_write_line && operand(call, 0)->fact.is_ascii)
        call_native_for(selection, NATIVE_console_write_ascii_line, call);
    else if (call->native->id == NATIVE_string_char_at && !selection->is_fast && is_bundled_code(call))
        call_native_for(selection, NATIVE_string_char_at_once, call);
    else
        call_own_native(selection, call);
}

void select_call(Selection *selection, const Instruction *instruction) {
    switch ((CallOperation)instruction->operation) {
    case OP_CALL: select_direct_call(selection, instruction); break;
    case OP_CALL_VIRTUAL: select_virtual_call(selection, instruction); break;
    case OP_CALL_VALUE: select_value_call(selection, instruction); break;
    case OP_APPLY: call_native_for(selection, NATIVE_function_apply, instruction); break;
    case OP_CALL_NATIVE:
        if (!select_native_in_line(selection, instruction) && !select_image_native(selection, instruction))
            select_native_call(selection, instruction);
        break;
    }
}
