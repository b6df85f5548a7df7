// Definite assignment of fields: a forward dataflow from each allocation, through the calls that the object is passed
// to, of the set of fields not yet stored.
//
// One pass over a function's blocks is enough: along a path, the set of missing fields only shrinks. A class's fields
// are followed a word's worth at a time.
#include "compiler/passes/analysis/construction.h"

#include "compiler/ir/edit.h"
#include "compiler/ir/operation.h"
#include "compiler/ir/program.h"

enum {
    GROUP_SIZE = 64,
    CALL_DEPTH_LIMIT = 32,
    STEP_LIMIT = 20000,  // instructions looked at for one allocation, which keeps the whole pass linear
};

typedef struct State {
    uint64_t missing;  // the fields of the group that may not be stored yet
    bool has_escaped;
} State;

// A call that was followed. The next object of the class mostly makes the very same one.
typedef struct Summary {
    int group;
    int parameter;
    State before, after;
} Summary;

typedef struct Tracker {
    Arena *scratch;
    bool *is_exposed;    // by field: it may be loaded before it is stored
    int *positions;      // by field, among all those of its class
    Summary *summaries;  // by function
    int *searched_for;   // by function: the last search that looked in it for loads
    bool has_handlers;

    // Of the group being followed.
    const Class *class;
    FieldList fields;
    int first, group;
    uint64_t exposed;

    int steps, depth, search;
} Tracker;

static uint64_t bit_of(const Tracker *tracker, const Field *field) {
    int position = field ? tracker->positions[field->index] : -1;
    bool is_in_group = position >= tracker->first && position < MIN(tracker->first + GROUP_SIZE, tracker->fields.count);
    return is_in_group && tracker->fields.items[position] == field ? (uint64_t)1 << (position - tracker->first) : 0;
}

static bool may_be_of_class(Fact fact, const Class *class) {
    for (int i = 0; fact.sites && i < fact.sites->count; i++)
        if (fact.sites->sites[i]->class == class) return true;
    return !fact.sites;
}

// What the rest of the program may see of an object that has escaped.

static void add_callee(Tracker *tracker, FunctionList *callees, Function *function) {
    if (!function || tracker->searched_for[function->index] == tracker->search) return;
    tracker->searched_for[function->index] = tracker->search;
    PUSH(tracker->scratch, *callees, function);
}

// The fields that the instruction itself may load.
static uint64_t own_loads(Tracker *tracker, const Instruction *instruction, FunctionList *callees) {
    const SiteSet *sites = instruction->operands.count ? operand(instruction, 0)->fact.sites : NULL;
    switch (instruction->operation) {
    case OP_LOAD_FIELD: {
        uint64_t bit = bit_of(tracker, instruction->field);
        return bit && may_be_of_class(operand(instruction, 0)->fact, tracker->class) ? bit : 0;
    }
    case OP_THROW: return tracker->has_handlers ? UINT64_MAX : 0;
    case OP_CALL: add_callee(tracker, callees, instruction->function); return 0;
    case OP_CALL_VIRTUAL:
        tracker->steps += instruction->dispatch->cases.count;
        FOR_EACH (DispatchCase, target, instruction->dispatch->cases) add_callee(tracker, callees, target.function);
        return 0;
    case OP_CALL_VALUE:
        for (int i = 0; sites && i < sites->count; i++) add_callee(tracker, callees, sites->sites[i]->function);
        return sites ? 0 : UINT64_MAX;
    default: return effects_of(instruction) & (READS_FIELDS | THROWS) && !storage_of(instruction) ? UINT64_MAX : 0;
    }
}

static void expose_to(Tracker *tracker, const Instruction *instruction, uint64_t missing) {
    FunctionList callees = {0};
    tracker->search++;
    tracker->exposed |= missing & own_loads(tracker, instruction, &callees);
    FOR_EACH (Function *, callee, callees)
        FOR_EACH (Block *, block, callee->blocks)
            FOR_EACH_INSTRUCTION (inner, block) {
                tracker->exposed |=
                    ++tracker->steps > STEP_LIMIT ? missing : missing & own_loads(tracker, inner, &callees);
                if (!(missing & ~tracker->exposed)) return;
            }
}

// The object's own path.

static State follow(Tracker *tracker, const Instruction *object, State state);

static Function *callee_of(const Tracker *tracker, const Instruction *call, int place) {
    if (call->operation == OP_CALL) return call->function;
    if (call->operation != OP_CALL_VIRTUAL || place != 0) return NULL;
    FOR_EACH (DispatchCase, target, call->dispatch->cases)
        if (target.class == tracker->class) return target.function;
    return NULL;
}

static State follow_call(Tracker *tracker, const Function *callee, int place, State state) {
    Summary *summary = &tracker->summaries[callee->index];
    if (summary->group == tracker->group && summary->parameter == place && summary->before.missing == state.missing &&
        summary->before.has_escaped == state.has_escaped)
        return summary->after;
    tracker->depth++;
    State after = follow(tracker, callee->parameters.items[place], state);
    tracker->depth--;
    *summary = (Summary){tracker->group, place, state, after};
    return after;
}

static const Field *accessed_field(const Tracker *tracker, const Instruction *access) {
    if (payload_of(access->operation) == PAYLOAD_FIELD) return access->field;
    if (access->operation != OP_GET_MEMBER && access->operation != OP_SET_MEMBER) return NULL;
    return find_meaning(tracker->class, access->access.member).field;
}

static bool only_tests(const Instruction *instruction) {
    Operation operation = instruction->operation;
    return is_alias(instruction) || operation == OP_BRANCH || (is_operator(operation) && !is_converting(operation));
}

static State step(Tracker *tracker, const Instruction *instruction, const Instruction *object, State state) {
    int uses = 0;
    int place = -1;
    FOR_EACH (Instruction *, value, instruction->operands)
        if (underlying(value) == object && !uses++) place = value_index;
    const Field *field = place == 0 ? accessed_field(tracker, instruction) : NULL;
    const Function *callee = uses == 1 ? callee_of(tracker, instruction, place) : NULL;
    if (field && has_result(instruction)) {
        tracker->exposed |= state.missing & bit_of(tracker, field);
    } else if (field) {
        state = (State){state.missing & ~bit_of(tracker, field), state.has_escaped || uses > 1};
    } else if (callee && callee->blocks.count && tracker->depth < CALL_DEPTH_LIMIT) {
        state = follow_call(tracker, callee, place, state);
    } else {
        state.has_escaped |= uses && !only_tests(instruction);
        if (state.has_escaped) expose_to(tracker, instruction, state.missing);
    }
    if (++tracker->steps > STEP_LIMIT) tracker->exposed |= state.missing;
    state.missing &= ~tracker->exposed;
    return state;
}

static void merge(State *into, State state) {
    if (state.missing) *into = (State){into->missing | state.missing, into->has_escaped || state.has_escaped};
}

static bool enters_phi(const Instruction *object, const Block *from, const Block *to) {
    if (to->first->operation != OP_PHI) return false;
    int index = predecessor_index(to, from);
    for (const Instruction *phi = to->first; phi->operation == OP_PHI; phi = phi->next)
        if (underlying(operand(phi, index)) == object) return true;
    return false;
}

// Gives the state in which the object's function returns. A path on which nothing is missing is not followed further.
static State follow(Tracker *tracker, const Instruction *object, State state) {
    const Block *start = object->block;
    LIST(State) entries = {0};  // by block, from the start
    State returned = {0};
    PUSH(tracker->scratch, entries, state);
    for (int i = 0; i < entries.count; i++) {
        const Block *block = start->function->blocks.items[start->id + i];
        state = entries.items[i];
        for (const Instruction *next = i ? first_after_phis(block) : object->next; next && state.missing;
             next = next->next)
            state = step(tracker, next, object, state);
        if (block->last->operation == OP_RETURN) merge(&returned, state);
        for (int edge = 0; state.missing && edge < block->successors.count; edge++) {
            const Block *successor = block->successors.items[edge];
            State passed = state;
            passed.has_escaped |= enters_phi(object, block, successor) || successor->first->operation == OP_CATCH;
            if (successor->id <= block->id) {
                if (passed.has_escaped) tracker->exposed |= passed.missing;
                continue;
            }
            for (; entries.count <= successor->id - start->id; tracker->steps++)
                PUSH(tracker->scratch, entries, (State){0});
            merge(&entries.items[successor->id - start->id], passed);
        }
    }
    return returned;
}

static void follow_allocations(Tracker *tracker, InstructionList allocations) {
    int count = MIN(GROUP_SIZE, tracker->fields.count - tracker->first);
    Field **group = tracker->fields.items + tracker->first;
    tracker->group++;
    tracker->exposed = 0;
    FOR_EACH (Instruction *, allocation, allocations) {
        State state = {0};
        for (int i = MAX(0, allocation->operands.count - tracker->first); i < count; i++)
            if (!group[i]->storage.is_initialized && !tracker->is_exposed[group[i]->index])
                state.missing |= (uint64_t)1 << i & ~tracker->exposed;
        tracker->steps = 0;
        state = follow(tracker, allocation, state);
        if (state.has_escaped) tracker->exposed |= state.missing;
    }
    for (int i = 0; i < count; i++) tracker->is_exposed[group[i]->index] |= tracker->exposed >> i & 1;
}

void prove_fields_initialized(Program *program) {
    Arena scratch = {0};
    Arena per_class = {0};
    Tracker tracker = {.scratch = &per_class,
                       .is_exposed = NEW_ARRAY(&scratch, bool, program->fields.count),
                       .positions = NEW_ARRAY(&scratch, int, program->fields.count),
                       .summaries = NEW_ARRAY(&scratch, Summary, program->functions.count),
                       .searched_for = NEW_ARRAY(&scratch, int, program->functions.count)};
    InstructionList *allocations = NEW_ARRAY(&scratch, InstructionList, program->classes.count);
    FOR_EACH (Function *, function, program->functions)
        FOR_EACH (Block *, block, function->blocks)
            FOR_EACH_INSTRUCTION (instruction, block) {
                tracker.has_handlers |= instruction->operation == OP_TRY;
                if (instruction->operation == OP_NEW)
                    PUSH(&scratch, allocations[instruction->class->index], instruction);
            }
    FOR_EACH (Class *, class, program->classes) {
        if (!allocations[class->index].count) continue;
        tracker.class = class;
        tracker.fields = all_fields(&per_class, class);
        FOR_EACH (Field *, field, tracker.fields) tracker.positions[field->index] = field_index;
        for (tracker.first = 0; tracker.first < tracker.fields.count; tracker.first += GROUP_SIZE)
            follow_allocations(&tracker, allocations[class->index]);
        arena_release(&per_class);
    }
    FOR_EACH (Field *, field, program->fields) field->storage.is_initialized |= !tracker.is_exposed[field->index];
    arena_release(&scratch);
}
