// Reachability from the top level, which counts an object only once awake code has made it. A block that needs an
// object which nothing has made yet waits, and is tried again when more has been made.
#include "compiler/passes/analysis/dormancy.h"

#include "compiler/ir/calls.h"
#include "compiler/ir/operation.h"

typedef struct Search {
    Arena *arena;
    Dormancy found;
    bool *is_class_made, *is_closure_made;
    FunctionList awake, unmade_callees;
    bool has_made_more;
} Search;

static void wake(Search *search, Function *function) {
    if (search->found.is_awake[function->index] || !function->blocks.count) return;
    search->found.is_awake[function->index] = NEW_ARRAY(search->arena, bool, function->blocks.count);
    PUSH(search->arena, search->awake, function);
}

static void note_made(Search *search, bool *is_made) {
    search->has_made_more |= !*is_made;
    *is_made = true;
}

// The program's own closures are taken to run, whatever calls them.
static void make_closure(Search *search, Function *function) {
    note_made(search, &search->is_closure_made[function->index]);
    if (!function->span.source || !function->span.source->is_bundled) wake(search, function);
}

static void call(Search *search, Function *callee) {
    if (callee->kind != FUNCTION_CLOSURE || search->is_closure_made[callee->index])
        wake(search, callee);
    else
        PUSH(search->arena, search->unmade_callees, callee);
}

static bool lacks_object(const Search *search, const Instruction *instruction) {
    Operation operation = instruction->operation;
    bool uses_object = operation == OP_LOAD_FIELD || operation == OP_STORE_FIELD || operation == OP_CHECK_CLASS ||
                       operation == OP_CALL_VIRTUAL || is_member_access(operation) ||
                       (operation == OP_PARAMETER && instruction->block->function->kind == FUNCTION_METHOD &&
                        instruction == instruction->block->function->parameters.items[0]);
    if (!uses_object) return false;
    Fact object = operation == OP_PARAMETER ? instruction->fact : operand(instruction, 0)->fact;
    if (!object.sites || (object.kinds & ~KINDS_NULLISH) != KIND_INSTANCE) return false;
    for (int i = 0; i < object.sites->count; i++)
        if (search->is_class_made[object.sites->sites[i]->class->index]) return false;
    return true;
}

// Returns whether the instruction can run.
static bool visit(Search *search, const Instruction *instruction) {
    if (lacks_object(search, instruction)) return false;
    if (instruction->operation == OP_NEW) note_made(search, &search->is_class_made[instruction->class->index]);
    if (instruction->operation == OP_NEW_CLOSURE) make_closure(search, instruction->function);
    FOR_EACH (Instruction *, value, instruction->operands)
        if (is_constant(value) && value->constant.kind == CONSTANT_FUNCTION)
            make_closure(search, value->constant.function);
    int count = has_known_callees(instruction) ? callee_count(instruction) : 0;
    for (int i = 0; i < count; i++) call(search, callee_at(instruction, i));
    if (instruction->operation == OP_CALL_NATIVE && instruction->native->id == NATIVE_event_listen) return true;
    FunctionList likely = likely_callees(search->arena, instruction);
    FOR_EACH (Function *, callee, likely) call(search, callee);
    return true;
}

static void visit_blocks(Search *search, const Function *function) {
    bool *is_awake = search->found.is_awake[function->index];
    FOR_EACH (const Block *, block, function->blocks) {
        if (is_awake[block->id] || (block->dominator && !is_awake[block->dominator->id])) continue;
        const Instruction *instruction = block->first;
        while (instruction && visit(search, instruction)) instruction = instruction->next;
        is_awake[block->id] = !instruction;
    }
}

Dormancy find_dormancy(Arena *arena, const Program *program) {
    Search search = {arena,
                     {NEW_ARRAY(arena, bool *, program->functions.count)},
                     .is_class_made = NEW_ARRAY(arena, bool, program->classes.count),
                     .is_closure_made = NEW_ARRAY(arena, bool, program->functions.count),
                     .has_made_more = true};
    wake(&search, program->main);
    while (search.has_made_more) {
        search.has_made_more = false;
        FunctionList waiting = search.unmade_callees;
        search.unmade_callees = (FunctionList){0};
        FOR_EACH (Function *, callee, waiting) call(&search, callee);
        for (int i = 0; i < search.awake.count; i++) visit_blocks(&search, search.awake.items[i]);
    }
    return search.found;
}
