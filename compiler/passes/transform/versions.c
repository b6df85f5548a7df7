// Region versioning with side exits.
//
// The head of a region keeps its phis, tests the guards on entry, and goes to the copy. A guard in the copy that fails
// leaves to the *resume point*: the place in the original just after the last visible act. Work since then is simply
// done again, so that many guards share one exit. The copy of a loop is a loop of its own, inside the original. One
// failure thus costs one turn in the general version, which goes back to the head and tries again, and no loop gains a
// second way in.
//
// A value that now has two definitions becomes a Local that both assign, and promote_locals() restores SSA form.
#include "compiler/passes/transform/versions.h"

#include "compiler/ir/build.h"
#include "compiler/ir/copy.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/graph.h"
#include "compiler/ir/operation.h"
#include "compiler/ir/ssa.h"
#include "compiler/passes/analysis/effects.h"
#include "compiler/passes/analysis/guards.h"
#include "compiler/passes/analysis/heat.h"
#include "compiler/passes/infer/refine.h"

// By instruction_cost(): the most that is copied of one region, and of all the user's code and all the packages'.
enum { REGION_LIMIT = 500, USERS_BUDGET = 2000, PACKAGES_BUDGET = 300 };

// A copy must save one instruction for this much cost. Outside a loop it saves them less often, and its guards more.
enum { COST_PER_GAIN_IN_LOOP = 10, COST_PER_GAIN = 4, LEAST_GAIN_IN_LOOP = 2, LEAST_GAIN = 8 };

typedef struct Candidate {
    const Region *region;
    GuardPlan plan;
    double worth;
} Candidate;

typedef LIST(Candidate) Candidates;

// The arrays go by the ids that the function had before any copy was made.
typedef struct Versioner {
    Arena *scratch;
    Function *function;
    int value_count;
    Instruction **twins;    // the copy of each instruction
    Instruction **resumes;  // where to go on if a guard fails just before each one's twin
    Block **exits;          // for a resume point, the block that leads to it
    Local **locals;
    InstructionList resume_points;
    Table copies;  // of the blocks of the region at hand
} Versioner;

// A check that has passed will pass again.
static bool is_visible_act(const Instruction *instruction) {
    return is_observable(instruction) && !is_terminator(instruction->operation) && !is_alias(instruction);
}

static Instruction *past_refinements(Instruction *instruction) {
    while (instruction->operation == OP_REFINE) instruction = instruction->next;
    return instruction;
}

// Ways that meet keep their resume point only if they agree on it.
static Instruction *resume_point_at(const Versioner *versioner, const Region *region, const Block *block) {
    Instruction *own = past_refinements(first_of_body(block)), *shared = NULL;
    if (block == region->head) return own;
    FOR_EACH (Block *, from, block->predecessors) {
        if (from->is_cold) continue;
        if (shared && shared != versioner->resumes[from->last->id]) return own;
        shared = versioner->resumes[from->last->id];
    }
    return shared;
}

static void find_resume_points(Versioner *versioner, const Region *region) {
    FOR_EACH (Block *, block, region->blocks) {
        Instruction *resume = resume_point_at(versioner, region, block);
        for (Instruction *instruction = first_of_body(block); instruction; instruction = instruction->next) {
            versioner->resumes[instruction->id] = resume;
            if (is_visible_act(instruction)) resume = past_refinements(instruction->next);
        }
    }
}

static Instruction *twin_of(const Versioner *versioner, const Instruction *value) {
    return !is_constant(value) && value->id < versioner->value_count ? versioner->twins[value->id] : NULL;
}

// What stands for the value in the copy of the region at hand.
static Instruction *in_copy(const Versioner *versioner, Instruction *value) {
    return value && twin_of(versioner, value) && table_get(&versioner->copies, value->block) ? twin_of(versioner, value)
                                                                                             : value;
}

static void copy_edge(Versioner *versioner, const Block *from, Block *to) {
    Block *copy = table_get(&versioner->copies, to);
    int index = predecessor_index(to, from);
    add_edge(table_get(&versioner->copies, from), copy ? copy : to);
    for (Instruction *phi = to->first; phi->operation == OP_PHI; phi = phi->next)
        add_operand(copy ? twin_of(versioner, phi) : phi, in_copy(versioner, operand(phi, index)));
}

static void copy_blocks(Versioner *versioner, const Region *region) {
    versioner->copies = (Table){0};
    FOR_EACH (Block *, block, region->blocks) {
        Block *copy = new_block(versioner->function);
        table_put(versioner->scratch, &versioner->copies, block, copy);
        const Instruction *original = block == region->head && !region->is_loop ? first_of_body(block) : block->first;
        for (; original; original = original->next) {
            Instruction *twin = versioner->twins[original->id] = append_copy(copy, original);
            if (twin->operation == OP_PHI) twin->operands.count = 0;
            FOR_EACH (Instruction *, value, twin->operands)
                twin->operands.items[value_index] = in_copy(versioner, value);
        }
    }
    FOR_EACH (Block *, block, region->blocks)
        FOR_EACH (Block *, next, block->successors) copy_edge(versioner, block, next);
}

static Block *exit_before(Versioner *versioner, const Instruction *original) {
    Instruction *resume = versioner->resumes[original->id];
    if (!versioner->exits[resume->id]) {
        versioner->exits[resume->id] = new_block(versioner->function);
        PUSH(versioner->scratch, versioner->resume_points, resume);
    }
    return versioner->exits[resume->id];
}

static void guard_copy(Versioner *versioner, Guard guard) {
    Instruction *before = twin_of(versioner, guard.before);
    Builder builder = builder_before(before);
    Instruction *value = in_copy(versioner, guard.value), *other = in_copy(versioner, guard.other);
    if (guard.purpose == GUARD_FOR_BOUNDS) {
        other = build_operation(&builder, OP_LENGTH, OPERANDS(operand(before, 0)));
        before->in_bounds = true;
    }
    if (guard.purpose == GUARD_FOR_PRODUCT) rewrite_instruction(before, OP_IMUL, before->operands);
    build_guard(&builder, guard.test, value, other, exit_before(versioner, guard.before));
}

// A loop's copy starts with the values that the head's phis have.
static void enter_copy(Versioner *versioner, const Candidate *candidate) {
    Block *head = candidate->region->head;
    Builder builder = builder_before(first_of_body(head));
    Block *general = split_block(builder.before);
    builder.before = NULL;
    build_jump(&builder, table_get(&versioner->copies, head));
    for (Instruction *phi = head->first; candidate->region->is_loop && phi->operation == OP_PHI; phi = phi->next)
        add_operand(twin_of(versioner, phi), phi);
    builder.before = head->last;
    FOR_EACH (Guard, guard, candidate->plan.guards)
        if (!guard.before) build_guard(&builder, guard.test, guard.value, guard.other, general);
}

static void connect_exit(const Versioner *versioner, Instruction *resume) {
    Builder builder = builder_before(resume);
    builder.before = NULL;
    Block *rest = split_block(resume);
    build_jump(&builder, rest);
    builder.block = versioner->exits[resume->id];
    build_jump(&builder, rest);
}

static void store_after(Instruction *value, Local *local) {
    Builder builder = builder_before(first_after(value));
    build_store_local(&builder, local, value);
}

static Local *local_for(Versioner *versioner, Instruction *original) {
    Local **local = &versioner->locals[original->id];
    if (*local) return *local;
    *local = new_local(versioner->function);
    (*local)->is_value = true;
    store_after(original, *local);
    store_after(twin_of(versioner, original), *local);
    return *local;
}

static void merge_twins(Versioner *versioner) {
    FOR_EACH (Block *, block, versioner->function->blocks)
        FOR_EACH_INSTRUCTION (user, block)
            FOR_EACH (Instruction *, value, user->operands) {
                Instruction *use = user->operation == OP_PHI ? block->predecessors.items[value_index]->last : user;
                if (!twin_of(versioner, value) || value->block == use->block) continue;
                Local *local = local_for(versioner, value);
                Builder builder = builder_before(use);
                user->operands.items[value_index] = build_load_local(&builder, local);
            }
    analyze_graph(versioner->function);
    promote_locals(versioner->function);
}

static void version_function(Arena *scratch, Function *function, Candidates candidates) {
    int count = function->value_count;
    Versioner versioner = {.scratch = scratch,
                           .function = function,
                           .value_count = count,
                           .twins = NEW_ARRAY(scratch, Instruction *, count),
                           .resumes = NEW_ARRAY(scratch, Instruction *, count),
                           .exits = NEW_ARRAY(scratch, Block *, count),
                           .locals = NEW_ARRAY(scratch, Local *, count)};
    FOR_EACH (Candidate, candidate, candidates) {
        find_resume_points(&versioner, candidate.region);
        copy_blocks(&versioner, candidate.region);
        FOR_EACH (Guard, guard, candidate.plan.guards)
            if (guard.before) guard_copy(&versioner, guard);
        enter_copy(&versioner, &candidate);
    }
    FOR_EACH (Instruction *, resume, versioner.resume_points) connect_exit(&versioner, resume);
    remove_refinements(function);  // each would need a phi of its own
    merge_twins(&versioner);
}

static bool is_worth_copying(const Region *region, GuardPlan plan) {
    if (!plan.guards.count) return false;
    return region->is_loop ? plan.gain >= MAX(LEAST_GAIN_IN_LOOP, region->cost / COST_PER_GAIN_IN_LOOP)
                           : plan.gain >= MAX(LEAST_GAIN, region->cost / COST_PER_GAIN);
}

static void find_candidates(Arena *scratch, const Function *function, Candidates *candidates) {
    Regions regions = find_regions(scratch, function);
    const Demand *demands = find_hopeful_demands(scratch, function);
    FOR_EACH (Region *, region, regions.all) {
        if (!is_hot(region->head) || region->head->last->operation == OP_TRY || region->cost > REGION_LIMIT) continue;
        GuardPlan plan = plan_guards(scratch, &regions, region, demands);
        if (is_worth_copying(region, plan))
            PUSH(scratch, *candidates,
                 (Candidate){region, plan, frequency_of(region->head) * plan.gain / region->cost});
    }
}

static int by_worth(const void *first, const void *second) {
    const Candidate *a = first, *b = second;
    return (a->worth < b->worth) - (a->worth > b->worth);
}

bool make_versions(Program *program) {
    Arena scratch = {0};
    Candidates candidates = {0};
    summarize_effects(program);
    FOR_EACH (Function *, function, program->functions)
        if (function->blocks.count && function->hot_depth != NEVER_HOT)
            find_candidates(&scratch, function, &candidates);
    SORT(candidates, by_worth);
    Candidates *chosen = NEW_ARRAY(&scratch, Candidates, program->functions.count);
    int users_budget = USERS_BUDGET, packages_budget = PACKAGES_BUDGET;
    FOR_EACH (Candidate, candidate, candidates) {
        const Block *head = candidate.region->head;
        int *budget = is_for_user(head) ? &users_budget : &packages_budget;
        if (candidate.region->cost > *budget) continue;
        *budget -= candidate.region->cost;
        PUSH(&scratch, chosen[head->function->index], candidate);
    }
    FOR_EACH (Function *, function, program->functions)
        if (chosen[function->index].count) version_function(&scratch, function, chosen[function->index]);
    arena_release(&scratch);
    return users_budget < USERS_BUDGET || packages_budget < PACKAGES_BUDGET;
}
