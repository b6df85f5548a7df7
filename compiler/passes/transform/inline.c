// Bottom-up inlining.
//
// Callees first, so that a body is measured and copied after its own calls have been inlined and it has been
// simplified.
#include "compiler/passes/transform/inline.h"

#include "compiler/ir/calls.h"
#include "compiler/ir/copy.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/graph.h"
#include "compiler/ir/operation.h"
#include "compiler/passes/analysis/heat.h"
#include "compiler/passes/analysis/reach.h"
#include "compiler/passes/transform/simplify.h"

// By instruction_cost(). Past the last two, a function's registers and short branches run out faster than calls cost.
enum { HOT_CALLEE_LIMIT = 70, HOT_LOOP_LIMIT = 30, ONLY_CALLEE_LIMIT = 400, CALLER_LIMIT = 1500 };

typedef struct Candidate {
    int cost;
    int call_count;
    bool is_ready;  // its own calls are done, and it can be copied
    bool has_loop;
} Candidate;

typedef struct Inliner {
    Arena *scratch;
    const CompileOptions *options;
    Candidate *candidates;  // by function
    const Reach *reach;     // NULL when only small functions are inlined
    int budget;
} Inliner;

// Clones that stay apart are folded into one again.
static bool is_only_use(const Inliner *inliner, const Instruction *call) {
    const Function *callee = call->function;
    return inliner->candidates[callee->index].call_count == 1 && !has_fixed_signature(inliner->reach, callee) &&
           (!callee->is_clone || is_hot(call->block));
}

static bool should_inline(Inliner *inliner, const Instruction *call, int caller_cost) {
    const Candidate *callee = &inliner->candidates[call->function->index];
    if (!callee->is_ready) return false;
    int growth = callee->cost - instruction_cost(call);
    if (growth <= 0) return true;
    if (!inliner->reach || caller_cost + growth > CALLER_LIMIT) return false;
    if (is_only_use(inliner, call)) return callee->cost <= ONLY_CALLEE_LIMIT;
    if (!is_hot(call->block) || !call->fact.kinds || growth > inliner->budget ||
        callee->cost > (callee->has_loop ? HOT_LOOP_LIMIT : HOT_CALLEE_LIMIT))
        return false;
    inliner->budget -= growth;
    return true;
}

static void count_calls(Inliner *inliner, const Function *function, int change) {
    FOR_EACH (Block *, block, function->blocks)
        FOR_EACH_INSTRUCTION (call, block)
            if (call->operation == OP_CALL) inliner->candidates[call->function->index].call_count += change;
}

static void inline_into(Inliner *inliner, Function *function) {
    int cost = function_cost(function);
    InstructionList chosen = {0};
    FOR_EACH (Block *, block, function->blocks)
        FOR_EACH_INSTRUCTION (call, block) {
            if (call->operation != OP_CALL || !should_inline(inliner, call, cost)) continue;
            PUSH(inliner->scratch, chosen, call);
            Candidate *callee = &inliner->candidates[call->function->index];
            cost += callee->cost - instruction_cost(call);
            if (--callee->call_count) count_calls(inliner, call->function, 1);
        }
    if (!chosen.count) return;
    while (chosen.count) {  // backwards, so that splitting a long block moves each instruction once
        const Function *callee = LAST(chosen)->function;
        if (callee->hot_depth != NEVER_HOT && !is_hot(LAST(chosen)->block))
            function->hot_depth = MIN(function->hot_depth, loop_depth(LAST(chosen)->block) + MAX(callee->hot_depth, 1));
        inline_call(POP(chosen));
    }
    analyze_graph(function);
    apply_replacements(function);
    if (is_enabled(inliner->options, OPTIMIZE_SIMPLIFY)) simplify_function(function, inliner->options);
}

static void inline_all(Program *program, Inliner inliner) {
    inliner.candidates = NEW_ARRAY(inliner.scratch, Candidate, program->functions.count);
    FunctionList order = callees_first(inliner.scratch, program);
    FOR_EACH (Function *, function, order) count_calls(&inliner, function, 1);
    FOR_EACH (Function *, function, order) {
        inline_into(&inliner, function);
        Candidate *candidate = &inliner.candidates[function->index];
        candidate->cost = function_cost(function);
        candidate->is_ready = !function->uses_receiver && !has_try(function);
        FOR_EACH (Block *, block, function->blocks) candidate->has_loop |= block->loop != NULL;
    }
    arena_release(inliner.scratch);
    remove_unreached(program);
}

void inline_small_functions(Program *program, const CompileOptions *options) {
    Arena scratch = {0};
    inline_all(program, (Inliner){&scratch, .options = options});
}

void inline_calls(Program *program, const CompileOptions *options) {
    Arena scratch = {0};
    Reach reach = find_reach(&scratch, program);
    inline_all(program, (Inliner){&scratch, options, .reach = &reach, .budget = SPEED_BUDGET / 3});
}
