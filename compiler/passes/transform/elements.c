// Redundant load elimination for the address of an array's elements.
//
// One walk in order keeps each array's latest address. An access takes that if no resizing can lie between, and
// otherwise loads another: before its loop, if that resizes no such array, or else on the spot.
#include "compiler/passes/transform/elements.h"

#include "compiler/ir/build.h"
#include "compiler/ir/graph.h"
#include "compiler/ir/operation.h"
#include "compiler/passes/analysis/effects.h"
#include "compiler/passes/analysis/history.h"

typedef struct Address {
    Instruction *value;
    const Instruction *since;  // an instruction that the history knows, at the same place
} Address;

typedef struct Sharer {
    Arena *scratch;
    History history;
    const StorageSet *loop_writes;
    Table addresses;  // by array
} Sharer;

// Across a call the address would have to be saved, which costs as much as loading it again.
static bool *find_calling_loops(Arena *scratch, const Function *function) {
    bool *calls = NEW_ARRAY(scratch, bool, function->blocks.count);
    FOR_EACH (Block *, block, function->blocks)
        FOR_EACH_INSTRUCTION (instruction, block)
            if (block->loop && !block->is_cold && may_call(instruction)) calls[block->loop->header->id] = true;
    return calls;
}

static Instruction *place_for(const Sharer *sharer, Instruction *access, const StorageSet *resizing, bool loop_calls) {
    const Instruction *array = operand(access, 0);
    const Loop *loop = access->block->loop;
    if (!loop || loop_calls || is_constant(array) || is_in_loop(array->block, loop)) return access;
    const Block *above = loop->header->dominator;
    bool stays = !sets_meet(resizing, &sharer->loop_writes[loop->header->id]);
    return stays && above->successors.count == 1 && array->fact.kinds == KIND_ARRAY ? above->last : access;
}

static void share(Sharer *sharer, Instruction *access, bool loop_calls) {
    Instruction *array = operand(access, 0);
    StorageSet resizing = resizing_of(array->fact);
    Instruction *place = place_for(sharer, access, &resizing, loop_calls);
    Address *address = table_get(&sharer->addresses, underlying(array));
    if (!address)
        table_put(sharer->scratch, &sharer->addresses, underlying(array), address = NEW(sharer->scratch, Address));
    const Block *home = address->value ? address->value->block : NULL;
    if (!home || home->loop != place->block->loop || !dominates(home, place->block) ||
        may_write_between(sharer->history, address->since, place, &resizing) ||
        (place != access && home != place->block)) {
        Builder builder = builder_before(place);
        *address = (Address){build_operation(&builder, OP_ELEMENTS, OPERANDS(array)), place};
        address->value->fact = array->fact;
    }
    access->operands.items[0] = address->value;
}

static bool can_share(const Instruction *access) {
    return (access->operation == OP_GET_ELEMENT || access->operation == OP_SET_ELEMENT) && access->in_bounds &&
           is_hot(access->block) && !is_constant(underlying(operand(access, 0)));
}

static void share_in_function(Function *function) {
    Arena scratch = {0};
    Sharer sharer = {.scratch = &scratch};
    const bool *calls = NULL;
    FOR_EACH (Block *, block, function->blocks)
        FOR_EACH_INSTRUCTION (access, block) {
            if (!can_share(access)) continue;
            if (!calls) {
                sharer.history = find_history(&scratch, function);
                sharer.loop_writes = find_loop_writes(&scratch, function);
                calls = find_calling_loops(&scratch, function);
            }
            share(&sharer, access, block->loop && calls[block->loop->header->id]);
        }
    arena_release(&scratch);
    number_values(function);
}

void share_elements(Program *program, const CompileOptions *options) {
    (void)options;
    summarize_effects(program);
    FOR_EACH (Function *, function, program->functions) share_in_function(function);
}
