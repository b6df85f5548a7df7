// Marks the points where a frame may stay on the stack while the heap fills, for scrub.c to clear its stale pointers.
//
// Code *lasts* if it waits, or allocates in a loop, or calls code that lasts. The points are the calls that last, and
// the edges into and round the loops that allocate.
#include "compiler/ir/calls.h"
#include "compiler/ir/graph.h"
#include "thumb/emit/select/context.h"

// Boxed numbers do not count: a heap that is too full for one is too full for anything.
static bool allocates_objects(const Instruction *instruction) {
    Family family = family_of(instruction->operation);
    return (family == FAMILY_ALLOCATION || family == FAMILY_LOOKUP || family == FAMILY_ITEM || family == FAMILY_CALL) &&
           effects_of(instruction) & ALLOCATES;
}

static bool may_give_large_object(const Instruction *instruction) {
    return family_of(instruction->operation) == FAMILY_CALL && allocates_objects(instruction) &&
           may_be(instruction->fact, KIND_ARRAY | KIND_BUFFER | KIND_IMAGE);
}

// Callees are emitted first, except round a cycle.
static bool lasts(const Selection *selection, const Instruction *instruction) {
    if (!has_known_callees(instruction)) {
        bool is_call = family_of(instruction->operation) == FAMILY_CALL || instruction->operation == OP_CALL_MEMBER;
        return is_call && effects_of(instruction) == RUNS_CODE;
    }
    for (int i = 0; i < callee_count(instruction); i++) {
        const Function *function = callee_at(instruction, i);
        const Callee *callee = &selection->emitter->functions[function->index];
        if (callee->is_emitted ? callee->lasts : function->effects == RUNS_CODE) return true;
    }
    return false;
}

bool survey_lasting(Selection *selection) {
    bool function_lasts = false;
    FOR_EACH (Block *, block, selection->function->blocks) {
        LoopHabits habits = {0};
        FOR_EACH_INSTRUCTION (instruction, block) {
            function_lasts |= lasts(selection, instruction);
            habits.allocates |= allocates_objects(instruction);
            habits.is_heavy |= may_give_large_object(instruction);
        }
        for (const Loop *loop = block->loop; loop; loop = loop->parent) {
            if (loop->is_retry) continue;
            selection->loop_habits[loop->header->id].allocates |= habits.allocates;
            selection->loop_habits[loop->header->id].is_heavy |= habits.is_heavy || loop != block->loop;
            function_lasts |= habits.allocates;
        }
    }
    return function_lasts;
}

static void mark_point(MachineCode *machine, bool is_lenient) {
    Scrub *scrub = add_step(machine, STEP_SCRUB, (ThumbInstruction){0})->scrub = NEW(machine->arena, Scrub);
    scrub->is_lenient = is_lenient;
}

// The top-level code's frame lasts whatever it calls.
void scrub_before(Selection *selection, const Instruction *instruction) {
    bool is_top_level = !instruction->block->loop && selection->function == selection->emitter->program->main;
    if (lasts(selection, instruction) || (is_top_level && may_give_large_object(instruction)))
        mark_point(selection->machine, false);
}

void scrub_on_edge(Selection *selection, const Block *from, const Block *to) {
    LoopHabits habits = selection->loop_habits[to->id];
    if (habits.allocates) mark_point(selection->machine, to->id <= from->id && !habits.is_heavy);
}
