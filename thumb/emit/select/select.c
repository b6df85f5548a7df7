// Walks a function's blocks, selects its control flow, and hands every other instruction to the file for its kind.
#include "thumb/emit/select/select.h"

#include "compiler/ir/edit.h"
#include "compiler/ir/graph.h"
#include "thumb/emit/block_order.h"
#include "thumb/emit/finish.h"
#include "thumb/emit/registers/allocate.h"
#include "thumb/emit/select/context.h"

static void select_parameters(Selection *selection) {
    MachineCode *machine = selection->machine;
    Step *step = add_step(machine, STEP_PARAMETERS, (ThumbInstruction){0});
    VirtualList words = {0};
    FOR_EACH (Instruction *, parameter, selection->function->parameters)
        add_words(selection, &words, result_of(selection, parameter));
    FOR_EACH (Virtual *, virtual, words) {
        if (virtual_index < ARGUMENT_REGISTER_COUNT) {
            add_mention(machine, step, virtual, ROLE_WRITTEN | ROLE_ANYWHERE, virtual_index);
        } else {
            virtual->place = (MachinePlace){PLACE_INCOMING, (virtual_index - ARGUMENT_REGISTER_COUNT) * 4, NULL};
            virtual->is_displaced = true;
        }
    }
}

static void select_return(MachineCode *machine, Virtual *result) {
    Step *step = add_step(machine, STEP_RETURN, (ThumbInstruction){0});
    add_mention(machine, step, result, ROLE_READ | ROLE_ANYWHERE, 0);
    if (result) add_mention(machine, step, result->high, ROLE_READ | ROLE_ANYWHERE, 1);
}

static bool is_within_users_code(Origin origin) { return is_users_source(origin_in_users_code(origin).span.source); }

// A recursion stays a call, so that a runaway one overflows the stack, as it would anywhere else. So does a call in the
// user's own code that might panic, since its frame is what a stack trace is for.
static void mark_tail_call(Selection *selection, const Instruction *exit) {
    const Instruction *last = exit->previous;
    Step *step = LAST(selection->machine->steps);
    if (!last || step->kind != STEP_CALL || step->is_rare ||
        !is_enabled(selection->emitter->options, OPTIMIZE_TAIL_CALLS))
        return;
    if (effects_of(last) & (PANICS | DEVICE | ALLOCATES) && is_within_users_code(last->origin)) return;
    bool gives_result = operand(exit, 0) == last && step->mention_count &&
                        step->mentions[0].virtual == selection->values[last->id] &&
                        step->mentions[0].role & ROLE_WRITTEN;
    bool cannot_recur =
        last->operation == OP_CALL ? selection->emitter->functions[last->function->index].is_emitted : !may_call(last);
    step->is_tail =
        cannot_recur && !step->thumb.never_returns && (gives_result || selection->function->returns_nothing);
}

// A phi that reads another of its block must get the value from before the edge.
static void select_phi_copies(Selection *selection, const Block *from, const Block *to) {
    if (to->first->operation != OP_PHI) return;
    int edge = predecessor_index(to, from);
    VirtualList sources = {0};
    for (const Instruction *phi = to->first; phi->operation == OP_PHI; phi = phi->next) {
        Virtual *source = input(selection, phi, edge);
        const Instruction *value = underlying(operand(phi, edge));
        if (value->operation == OP_PHI && value->block == to && value != phi) {
            Virtual *saved = source->high ? new_pair(selection->machine) : new_virtual(selection->machine);
            copy_value(selection, saved, source);
            source = saved;
        }
        PUSH(selection->machine->arena, sources, source);
    }
    for (const Instruction *phi = to->first; phi->operation == OP_PHI; phi = phi->next)
        copy_value(selection, result_of(selection, phi), *sources.items++);
}

static void select_terminator(Selection *selection, const Block *block, MachineLoop *const *loops) {
    MachineCode *machine = selection->machine;
    const Instruction *last = block->last;
    Block *const *successors = block->successors.items;
    switch ((TerminatorOperation)last->operation) {
    case OP_TRY: select_try(selection, block); break;
    case OP_JUMP:
        select_phi_copies(selection, block, successors[0]);
        scrub_on_edge(selection, block, successors[0]);
        if (loops[successors[0]->id] && successors[0]->id > block->id)
            add_step(machine, STEP_LOOP_ENTRY, (ThumbInstruction){0})->entered = loops[successors[0]->id];
        branch(machine, CONDITION_ALWAYS, selection->labels[successors[0]->id]);
        break;
    case OP_BRANCH:
        if (!select_jump_table(selection, block))
            branch_on_input(selection, last, selection->labels[successors[0]->id],
                            selection->labels[successors[1]->id]);
        break;
    case OP_RETURN:
        mark_tail_call(selection, last);
        select_return(machine, selection->function->returns_nothing ? NULL : input(selection, last, 0));
        break;
    case OP_THROW: call_native_for(selection, NATIVE_throw_value, last); break;
    case OP_UNREACHABLE:
        if (LAST(machine->steps)->kind == STEP_CALL)
            LAST(machine->steps)->thumb.never_returns = true;
        else
            add_step(machine, STEP_THUMB, (ThumbInstruction){THUMB_UDF, IMMEDIATE(0), .never_returns = true});
    }
}

static void select_state(Selection *selection, const Instruction *instruction) {
    MachineCode *machine = selection->machine;
    switch ((StateOperation)instruction->operation) {
    case OP_RECEIVER:
        load(machine, result_of(selection, instruction), THUMB_LDR, machine->statics, STATICS_RECEIVER_OFFSET);
        store(machine, word(machine, VALUE_UNDEFINED), machine->statics, STATICS_RECEIVER_OFFSET);
        break;
    case OP_CATCH: select_catch(selection, instruction); break;
    case OP_END_TRY: select_end_try(selection, instruction); break;
    case OP_ASSERT_FACT: select_assertion(selection, instruction); break;
    }
}

static void select_instruction(Selection *selection, const Instruction *instruction, MachineLoop *const *loops) {
    if (select_fused(selection, instruction)) return;
    switch (family_of(instruction->operation)) {
    case FAMILY_NAME: break;
    case FAMILY_STORAGE: select_storage(selection, instruction); break;
    case FAMILY_ARITHMETIC:
        if (instruction->domain == AS_I32)
            select_integer_arithmetic(selection, instruction);
        else
            select_number_arithmetic(selection, instruction);
        break;
    case FAMILY_BITWISE: select_bitwise(selection, instruction); break;
    case FAMILY_COMPARISON:
    case FAMILY_GUARD:
    case FAMILY_PREDICATE: select_test_value(selection, instruction, result_of(selection, instruction), AS_I32); break;
    case FAMILY_TEXT: select_text(selection, instruction); break;
    case FAMILY_CHECK: select_check(selection, instruction); break;
    case FAMILY_ALLOCATION: select_allocation(selection, instruction); break;
    case FAMILY_LOOKUP: select_lookup(selection, instruction); break;
    case FAMILY_ITEM: select_item(selection, instruction); break;
    case FAMILY_CALL: select_call(selection, instruction); break;
    case FAMILY_CONVERSION: select_conversion(selection, instruction); break;
    case FAMILY_STATE: select_state(selection, instruction); break;
    case FAMILY_TERMINATOR: select_terminator(selection, instruction->block, loops); break;
    }
}

// A test that only the next instruction looks at never becomes a value.
static bool folds_into_next(const Selection *selection, const Instruction *test) {
    Operation user = test->next->operation;
    return is_test(test->operation) && selection->uses[test->id] == 1 &&
           (user == OP_BRANCH || user == OP_NOT || user == OP_TO_TAGGED) && operand(test->next, 0) == test;
}

static void select_block(Selection *selection, const Block *block, MachineLoop *const *loops) {
    enum { DEPTH_LIMIT = 5, ITERATIONS_LOG2 = 3 };
    MachineCode *machine = selection->machine;
    selection->is_fast = is_hot(block) && is_enabled(selection->emitter->options, OPTIMIZE_FAST_PATHS);
    machine->frequency = block->is_cold ? 1 : 1 << (MIN(loop_depth(block), DEPTH_LIMIT) + 1) * ITERATIONS_LOG2;
    machine->calls_are_rare =
        block->is_cold && !(block->loop && (block->loop->is_retry || block->loop->header->is_cold));
    machine->loop = block->loop ? loops[block->loop->header->id] : NULL;
    machine->note = (ThumbNote){.origin = &block->first->origin, .in_loop = is_hot(block)};
    machine->handler = selection->handlers[block->id].enclosing;
    if (block->id == 0) select_parameters(selection);
    place_label(machine, selection->labels[block->id]);
    FOR_EACH_INSTRUCTION (instruction, block) {
        machine->note = (ThumbNote){.origin = &instruction->origin, .in_loop = is_hot(block)};
        scrub_before(selection, instruction);
        if (!selection->is_folded[instruction->id]) select_instruction(selection, instruction, loops);
    }
}

// By the id of the header.
static MachineLoop **find_innermost_loops(Arena *arena, const Function *function) {
    MachineLoop **loops = NEW_ARRAY(arena, MachineLoop *, function->blocks.count);
    FOR_EACH (Block *, block, function->blocks) {
        if (!is_loop_header(block)) continue;
        if (is_hot(block)) loops[block->id] = NEW(arena, MachineLoop);
        if (block->loop->parent) loops[block->loop->parent->header->id] = NULL;
    }
    return loops;
}

void emit_function(Emitter *emitter, const Function *function) {
    Arena scratch = {0};
    Callee *callee = &emitter->functions[function->index];
    ThumbRoutine *routine = define_routine(emitter->assembly, callee->symbol, ROUTINE_FUNCTION);
    routine->span = function->span;
    Selection selection = {.emitter = emitter,
                           .machine = new_machine(&scratch, emitter->cpu, routine),
                           .function = function,
                           .values = NEW_ARRAY(&scratch, Virtual *, function->value_count),
                           .uses = count_uses(&scratch, function),
                           .is_folded = NEW_ARRAY(&scratch, bool, function->value_count),
                           .untagged = NEW_ARRAY(&scratch, Derived, function->value_count),
                           .scaled = NEW_ARRAY(&scratch, Derived, function->value_count),
                           .labels = NEW_ARRAY(&scratch, int, function->blocks.count),
                           .handlers = NEW_ARRAY(&scratch, BlockHandlers, function->blocks.count),
                           .is_absorbed = NEW_ARRAY(&scratch, bool, function->blocks.count),
                           .loop_habits = NEW_ARRAY(&scratch, LoopHabits, function->blocks.count),
                           .locals = NEW_ARRAY(&scratch, Virtual *, function->locals.count)};
    FOR_EACH (Block *, block, function->blocks) {
        selection.labels[block->id] = new_label(routine);
        if (block->last->previous)
            FOR_EACH_INSTRUCTION (test, block)
                selection.is_folded[test->id] = test->next && folds_into_next(&selection, test);
    }
    plan_fusions(&selection);
    share_untagging(&selection);
    plan_handlers(&selection);
    callee->lasts = survey_lasting(&selection);
    MachineLoop *const *loops = find_innermost_loops(&scratch, function);
    BlockList order = lay_out_blocks(&scratch, function);
    FOR_EACH (Block *, block, order)
        if (!selection.is_absorbed[block->id]) select_block(&selection, block, loops);
    allocate_registers(selection.machine);
    callee->kept = finish_routine(emitter->assembly, selection.machine);
    callee->is_emitted = true;
    arena_release(&scratch);
}

Callee emit_check_helper(Emitter *emitter, const char *name, Class *class, const Field *field) {
    Arena scratch = {0};
    LinkSymbol *symbol = private_symbol(emitter->assembly, name);
    MachineCode *machine =
        new_machine(&scratch, emitter->cpu, define_routine(emitter->assembly, symbol, ROUTINE_THUNK));
    Selection selection = {.emitter = emitter, .machine = machine};
    Virtual *object = new_virtual(machine);
    add_mention(machine, add_step(machine, STEP_PARAMETERS, (ThumbInstruction){0}), object,
                ROLE_WRITTEN | ROLE_ANYWHERE, 0);
    check_class_in_line(&selection, object, fact_of_kinds(KINDS_ALL), class);
    select_return(machine, field ? load(machine, NULL, THUMB_LDR, object, field->storage.offset) : NULL);
    allocate_registers(machine);
    Callee helper = {symbol, finish_routine(emitter->assembly, machine), .is_emitted = true};
    arena_release(&scratch);
    return helper;
}
