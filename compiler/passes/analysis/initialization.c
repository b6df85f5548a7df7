// Definite assignment of globals: one is initialized if its store is walked before any load of it.
//
// Walks the top-level code in an order in which it could run. A function's *spine* is the blocks that dominate all its
// returns. Whatever can run before an instruction of the spine is walked before it, and calls on it are walked into.
#include "compiler/passes/analysis/initialization.h"

#include "compiler/ir/graph.h"
#include "compiler/ir/operation.h"
#include "compiler/passes/analysis/construction.h"
#include "compiler/passes/analysis/reach.h"

enum { CALL_DEPTH_LIMIT = 16 };

typedef struct Walk {
    Arena *scratch;
    Search *search;
    bool *is_loaded;        // by global: it may have been by now
    bool *is_stored_first;  // by global
    bool *is_entered;       // by function
    int waits;              // how many of the instructions passed may let other fibers run
    int disorder;           // how many of the blocks walked in the open functions may yet run after what follows them
} Walk;

static void note_load(Walk *walk, const Instruction *instruction) {
    if (instruction->operation == OP_LOAD_GLOBAL) walk->is_loaded[instruction->global->index] = true;
}

static void note_loads(Walk *walk, FunctionList started) {
    FOR_EACH (Function *, function, started)
        FOR_EACH (Block *, block, function->blocks)
            FOR_EACH_INSTRUCTION (inner, block) note_load(walk, inner);
}

static void pass_over(Walk *walk, const Instruction *instruction) {
    note_load(walk, instruction);
    walk->waits += runs_code(instruction);
    note_loads(walk, search_from(walk->search, instruction));
}

// A loop is walked once, but on its next turn its calls and waits may run what this turn has made.
static void close_loops(Walk *walk, const Block *block, const int *waits_before) {
    FOR_EACH (Block *, next, block->successors)
        if (next->id <= block->id) note_loads(walk, search_onward(walk->search, walk->waits > waits_before[next->id]));
}

// A handler, or a block that later ones of the spine also lead to, may run what is made after it was walked.
static bool is_walked_early(const Block *follower, const Block *const *leader) {
    FOR_EACH (Block *, before, follower->predecessors)
        if (leader[before->id]->id > leader[follower->id]->id) return true;
    return follower->first->operation == OP_CATCH;
}

static void allow_for_disorder(Walk *walk) {
    if (walk->disorder) note_loads(walk, search_onward(walk->search, true));
}

// Any block will do for a function that never returns.
static Block *end_of_spine(const Function *function) {
    Block *end = NULL;
    FOR_EACH (Block *, block, function->blocks) {
        if (block->last->operation != OP_RETURN) continue;
        if (!end) end = block;
        while (!dominates(end, block)) end = end->dominator;
    }
    return end ? end : LAST(function->blocks);
}

static void walk_function(Walk *walk, const Function *function, int depth);

static void walk_spine_block(Walk *walk, const Block *block, int depth) {
    FOR_EACH_INSTRUCTION (instruction, block) {
        if (instruction->operation == OP_STORE_GLOBAL) allow_for_disorder(walk);
        if (instruction->operation == OP_STORE_GLOBAL && !walk->is_loaded[instruction->global->index])
            walk->is_stored_first[instruction->global->index] = true;
        if (instruction->operation == OP_CALL && !walk->is_entered[instruction->function->index] &&
            instruction->function->blocks.count && depth < CALL_DEPTH_LIMIT) {
            search_operands(walk->search, instruction);
            walk_function(walk, instruction->function, depth + 1);
        } else {
            pass_over(walk, instruction);
        }
    }
}

// The blocks off the spine follow the nearest one on it that dominates them.
static void walk_function(Walk *walk, const Function *function, int depth) {
    walk->is_entered[function->index] = true;
    const Block *end = end_of_spine(function);
    const Block **leader = NEW_ARRAY(walk->scratch, const Block *, function->blocks.count);
    BlockList *followers = NEW_ARRAY(walk->scratch, BlockList, function->blocks.count);
    FOR_EACH (Block *, block, function->blocks) {
        leader[block->id] = dominates(block, end) ? block : leader[block->dominator->id];
        if (leader[block->id] != block) PUSH(walk->scratch, followers[leader[block->id]->id], block);
    }
    int *waits_before = NEW_ARRAY(walk->scratch, int, function->blocks.count), outer_disorder = walk->disorder;
    FOR_EACH (Block *, block, function->blocks) {
        if (leader[block->id] != block) continue;
        waits_before[block->id] = walk->waits;
        walk_spine_block(walk, block, depth);
        close_loops(walk, block, waits_before);
        FOR_EACH (Block *, follower, followers[block->id]) {
            waits_before[follower->id] = walk->waits;
            FOR_EACH_INSTRUCTION (instruction, follower) pass_over(walk, instruction);
            close_loops(walk, follower, waits_before);
            walk->disorder += is_walked_early(follower, leader);
        }
    }
    allow_for_disorder(walk);
    walk->disorder = outer_disorder;
}

const bool *find_globals_stored_first(Arena *arena, Program *program) {
    Walk walk = {arena, begin_search(arena, program), .is_loaded = NEW_ARRAY(arena, bool, program->globals.count),
                 .is_stored_first = NEW_ARRAY(arena, bool, program->globals.count),
                 .is_entered = NEW_ARRAY(arena, bool, program->functions.count)};
    walk_function(&walk, program->main, 0);
    return walk.is_stored_first;
}

void prove_initialization(Program *program, const CompileOptions *options) {
    (void)options;
    Arena scratch = {0};
    const bool *is_stored_first = find_globals_stored_first(&scratch, program);
    FOR_EACH (Global *, global, program->globals) global->storage.is_initialized |= is_stored_first[global->index];
    arena_release(&scratch);
    prove_fields_initialized(program);
}
