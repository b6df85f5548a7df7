// Runs the solver, then writes what it found into the program.
#include "compiler/passes/infer/infer.h"

#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/graph.h"
#include "compiler/ir/operation.h"
#include "compiler/passes/infer/heap.h"
#include "compiler/passes/infer/operators.h"

enum { NARROWING_ROUNDS = 2 };

static void solve(Solver *solver, bool records_flows) {
    Program *program = solver->program;
    FOR_EACH (Global *, global, program->globals)
        if (!global->storage.is_initialized) solver->storage[global->storage.id].fact = fact_of_kinds(KIND_UNDEFINED);
    FOR_EACH (Function *, function, program->functions)
        if (function->kind == FUNCTION_CLOSURE && !function->captures.count)
            constant_function(program, function)->fact = fact_of_kinds(KIND_FUNCTION);  // forgets an earlier run's site
    activate(solver, program->main);
    for (int growths = -1; reach_fixpoint(solver) || growths != solver->growths;) {
        growths = solver->growths;
        convert_objects(solver);
        spread_unknown_flows(solver);
    }
    for (int round = 1; round <= NARROWING_ROUNDS; round++) {
        if (records_flows && round == NARROWING_ROUNDS)
            solver->record = new_flow_record(program->arena, solver->places.count);
        narrow_ranges(solver);
    }
    program->flows = solver->record;
    solver->record = NULL;
    solver->current = NULL;
}

static void keep_taken_cases(Solver *solver, Instruction *call) {
    Dispatch *kept = NEW(solver->program->arena, Dispatch);
    kept->member = call->dispatch->member;
    FOR_EACH (DispatchCase, target, call->dispatch->cases)
        if (dispatched_site(solver, call, target.class) && solver->activations[target.function->index])
            PUSH(solver->program->arena, kept->cases, target);
    call->dispatch = kept;
}

static Instruction *known_value(Solver *solver, const Instruction *value) {
    const SiteSet *sites = value->fact.sites;
    if (value->fact.kinds != KIND_FUNCTION || !sites || sites->count != 1)
        return constant_of_fact(solver->program, value->fact);
    const SiteState *closure = solver->sites.items[sites->sites[0]->id];
    if (closure->is_allocated) return NULL;
    Instruction *constant = constant_function(solver->program, closure->site->function);
    constant->fact = closure->fact;
    return constant;
}

// An instruction with no fact panics, throws or waits for ever. If it can do none of those, it is never reached.
static bool can_fail(const Instruction *instruction) {
    if (instruction->operation == OP_CALL) return instruction->function->blocks.count;
    if (instruction->operation == OP_CALL_VIRTUAL) return instruction->dispatch->cases.count;
    return instruction->operation == OP_PARAMETER || is_observable(instruction);
}

static void record_block(Solver *solver, Block *block) {
    FOR_EACH_INSTRUCTION (instruction, block) {
        Operation operation = instruction->operation;
        if (operation == OP_CALL_VIRTUAL) keep_taken_cases(solver, instruction);
        if (operation == OP_GET_ELEMENT || operation == OP_SET_ELEMENT)
            instruction->in_bounds |=
                is_within_arrays(solver, operand(instruction, 0)->fact, operand(instruction, 1)->fact);
        if (instruction->fact.kinds) continue;
        end_block_after(instruction);
        if (!can_fail(instruction)) replace_instruction(instruction, constant_undefined(solver->program));
        return;
    }
    if (block->last->operation != OP_BRANCH) return;
    for (int kept = 0; kept < 2 && block->successors.count == 2; kept++)
        if (!is_edge_taken(solver, block, block->successors.items[1 - kept])) fold_branch(block, kept);
}

static void record_function(Solver *solver, const Activation *activation) {
    Function *function = activation->function;
    function->result = activation->result->fact;
    FOR_EACH (Local *, local, function->locals) local->storage.fact = solver->storage[local->storage.id].fact;
    FOR_EACH (Block *, block, function->blocks)
        if (bits_has(activation->reached, block->first->id)) record_block(solver, block);
    analyze_graph(function);
    FOR_EACH (Block *, block, function->blocks)
        FOR_EACH_INSTRUCTION (instruction, block) {
            update_operands(instruction);
            if (instruction->operation == OP_REFINE) instruction->operands.count = 1;
            FOR_EACH (Instruction *, value, instruction->operands) {
                Instruction *constant = is_constant(value) ? NULL : known_value(solver, value);
                if (constant) instruction->operands.items[value_index] = constant;
            }
        }
}

void infer_facts(Program *program, const CompileOptions *options) {
    Arena scratch = {0};
    Solver solver = {.scratch = &scratch,
                     .program = program,
                     .sets = {.arena = program->arena, .scratch = &scratch},
                     .activations = NEW_ARRAY(&scratch, Activation *, program->functions.count)};
    solver.storage = new_places(&solver, program->storage_count);
    solver.new_sites = new_places(&solver, 1);
    solver.thrown = new_places(&solver, 1);
    solver.foreign = new_places(&solver, 1);
    solver.converted = new_places(&solver, 1);
    solver.unknown = new_unknown_sites(&solver);
    solve(&solver, options->records_flows);

    FOR_EACH (Global *, global, program->globals) global->storage.fact = solver.storage[global->storage.id].fact;
    FOR_EACH (Field *, field, program->fields) field->storage.fact = solver.storage[field->storage.id].fact;
    FOR_EACH (SiteState *, state, solver.sites)
        if (state->items) state->site->items = arena_copy(program->arena, &state->items->fact, sizeof(Fact));
    FOR_EACH (Function *, function, program->functions)
        if (!solver.activations[function->index]) {
            function->blocks.count = 0;
            function->result = (Fact){0};
        }
    FOR_EACH (Activation *, activation, solver.active) record_function(&solver, activation);
    arena_release(&scratch);
}
