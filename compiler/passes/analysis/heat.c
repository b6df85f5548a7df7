// Static profile estimation.
//
// Guesses how often each block runs, from the shape of the graphs alone, and passes that on from callers to callees.
#include "compiler/passes/analysis/heat.h"

#include <math.h>

#include "compiler/ir/calls.h"
#include "compiler/ir/copy.h"
#include "compiler/ir/graph.h"
#include "compiler/ir/operation.h"
#include "compiler/passes/analysis/dormancy.h"

static const double ITERATIONS = 8;  // of a loop or a recursion
static const double TAKEN = 0.75;    // either way out of a branch: more than half, as the rare way is usually short
static const double FREQUENT = 1.5;  // code that runs less often than this is cold however large the budget
static const double SATURATED = 1e30;

// A game's engine is mostly tests for what the game does not use, and so its branches are guessed at more closely.
// What runs once a frame comes to less than ENGINE_FREQUENT, and gains nothing from speed.
static const double ENGINE_TAKEN = 0.4, ENGINE_GOES_ON = 0.9, ENGINE_FREQUENT = 100;
enum { ENGINE_BUDGET = SPEED_BUDGET * 2 / 3, SHORT_EXIT_COST = 4 };

// The blocks of a function at one depth of loops.
typedef struct Layer {
    Function *function;
    int depth;
    int cost;
    double work;  // the cost of each instruction times how often it runs
} Layer;

typedef struct Heat {
    Arena *scratch;
    double *calls;         // by function
    bool *serves_program;  // by function: it is the program's or an extension's, or they call it in a loop
    LIST(Layer) layers;
    Dormancy dormancy;  // found when the first of MakeCode's code is met
} Heat;

// The storage whose truth or presence the block's branch tests, or NULL.
static const Storage *tested_storage(const Block *block) {
    Instruction *test = operand(block->last, 0);
    while (test->operation == OP_NOT || test->operation == OP_IS_NULLISH ||
           (is_equality(test->operation) && is_only(operand(test, 1)->fact, KINDS_NULLISH)))
        test = operand(test, 0);
    test = underlying(test);
    return has_trait(test->operation, LOADS) && !is_only(test->fact, KINDS_NUMBER) ? storage_of(test) : NULL;
}

// As `if (!made) made = ...` does: it changes what it was entered for, and so does not run again soon.
static bool runs_once(const Block *block) {
    const Storage *tested = tested_storage(block->dominator);
    FOR_EACH_INSTRUCTION (store, block)
        if (tested && !has_result(store) && storage_of(store) == tested) return true;
    return false;
}

// Whether the other way from the branch above at once returns, or goes round the loop.
static bool is_other_way_out(const Block *block) {
    const Block *above = block->dominator, *other = above->successors.items[above->successors.items[0] == block];
    for (int cost = 0;; other = other->successors.items[0]) {
        if (above->loop && other == above->loop->header) return true;
        FOR_EACH_INSTRUCTION (instruction, other) cost += instruction_cost(instruction);
        if (cost > SHORT_EXIT_COST || is_loop_header(other)) return false;
        if (other->successors.count != 1) return !other->successors.count;
    }
}

static double block_frequency(const Block *block, const double *frequencies) {
    const Block *above = block->dominator;
    int deeper = loop_depth(block) - loop_depth(above);
    if (deeper < 0) {  // a loop is left as often as it is entered
        const Loop *left = above->loop;
        while (left->depth > loop_depth(block) + 1) left = left->parent;
        return frequencies[left->header->id] / ITERATIONS;
    }
    bool is_conditional =
        above->last->operation == OP_BRANCH && block->predecessors.count == 1 && !is_loop_header(above);
    double entered = frequencies[above->id];
    if (deeper || !is_conditional) return fmin(SATURATED, entered * (deeper ? ITERATIONS : 1));
    if (!is_bundled_code(above->last)) return entered * TAKEN;
    if (runs_once(block)) return fmin(1, entered);
    return entered * (is_other_way_out(block) ? ENGINE_GOES_ON : ENGINE_TAKEN);
}

// The library works for whoever calls it. The engine works for the program only where that calls it again and again.
static bool is_called_for_program(const Heat *heat, const Instruction *call, const Function *callee, double frequency) {
    const Source *source = callee->span.source;
    if (is_bundled_code(call) || !heat->serves_program[call->block->function->index]) return false;
    return !source || !source->is_bundled || (call->block->loop && frequency >= FREQUENT);
}

static bool is_programs(const Function *function) {
    const Source *source = function->span.source;
    return !source || (!source->is_bundled && !source->is_library);
}

// A function that is handed to the runtime or to the engine is a handler or a fiber, and may run again and again.
static double share_of_calls(const Instruction *call, const Function *callee, double frequency, int among) {
    if (call->operation == OP_CALL_NATIVE) return FREQUENT;
    bool is_handler = callee->kind == FUNCTION_CLOSURE && is_bundled_code(call) && is_programs(callee);
    return fmax(frequency / sqrt(among), is_handler ? FREQUENT : 0);
}

static void add_calls(Heat *heat, const Instruction *instruction, double frequency) {
    int count = has_known_callees(instruction) ? callee_count(instruction) : 0;
    for (int i = 0; i < count; i++) {
        Function *callee = callee_at(instruction, i);
        heat->calls[callee->index] += share_of_calls(instruction, callee, frequency, count);
        heat->serves_program[callee->index] |= is_called_for_program(heat, instruction, callee, frequency);
        callee->serves_user |= is_for_user(instruction->block);
    }
    FunctionList likely = likely_callees(heat->scratch, instruction);
    FOR_EACH (Function *, callee, likely)
        heat->calls[callee->index] += share_of_calls(instruction, callee, frequency, likely.count);
}

static bool is_dormant_engine_code(Heat *heat, const Block *block) {
    if (!is_bundled_code(block->last)) return false;
    if (!heat->dormancy.is_awake) heat->dormancy = find_dormancy(heat->scratch, block->function->program);
    return is_dormant(&heat->dormancy, block);
}

static void survey(Heat *heat, Function *function) {
    double *frequencies = NEW_ARRAY(heat->scratch, double, function->blocks.count);
    int first = heat->layers.count;
    heat->serves_program[function->index] |= is_programs(function);
    frequencies[0] = function->frequency = fmin(SATURATED, heat->calls[function->index]);
    FOR_EACH (Block *, block, function->blocks) {
        if (block->dominator) frequencies[block->id] = block_frequency(block, frequencies);
        if (is_dormant_engine_code(heat, block)) frequencies[block->id] = 0;
        while (first + loop_depth(block) >= heat->layers.count)
            PUSH(heat->scratch, heat->layers, (Layer){function, .depth = heat->layers.count - first});
        REQUIRE(heat->layers.items);
        Layer *layer = &heat->layers.items[first + loop_depth(block)];
        bool fails = !block->successors.count && block->last->operation != OP_RETURN;
        double frequency = fails ? fmin(1, frequencies[block->id]) / ITERATIONS : frequencies[block->id];
        FOR_EACH_INSTRUCTION (instruction, block) {
            layer->cost += instruction_cost(instruction);
            layer->work += instruction_cost(instruction) * frequency;
            add_calls(heat, instruction, frequency);
        }
    }
}

static double mean_frequency(const Layer *layer) { return layer->work / MAX(layer->cost, 1); }

static int compare_layers(const void *first_layer, const void *second_layer) {
    const Layer *first = first_layer;
    const Layer *second = second_layer;
    if (mean_frequency(first) != mean_frequency(second)) return mean_frequency(first) > mean_frequency(second) ? -1 : 1;
    return first->function != second->function ? first->function->index - second->function->index
                                               : second->depth - first->depth;
}

// By function: whether a call leads back to it.
static bool *find_recursion(Arena *scratch, const Program *program, FunctionList callees_first) {
    bool *is_recursive = NEW_ARRAY(scratch, bool, program->functions.count);
    bool *is_passed = NEW_ARRAY(scratch, bool, program->functions.count);
    FOR_EACH (Function *, function, callees_first) {
        FunctionList callees = known_callees(scratch, function);
        FOR_EACH (Function *, callee, callees) is_recursive[callee->index] |= !is_passed[callee->index];
        is_passed[function->index] = true;
    }
    return is_recursive;
}

double frequency_of(const Block *block) {
    return fmin(SATURATED, block->function->frequency * pow(ITERATIONS, loop_depth(block)));
}

bool is_for_user(const Block *block) {
    const Source *source = origin_in_program(block->last->origin).span.source;
    return source && !source->is_library ? is_users_source(source) : block->function->serves_user;
}

void find_hot_code(Program *program, const CompileOptions *options) {
    (void)options;
    Arena scratch = {0};
    Heat heat = {.scratch = &scratch, .calls = NEW_ARRAY(&scratch, double, program->functions.count)};
    FunctionList order = callees_first(&scratch, program);
    const bool *is_recursive = find_recursion(&scratch, program, order);
    heat.serves_program = NEW_ARRAY(&scratch, bool, program->functions.count);
    heat.calls[program->main->index] = 1;
    while (order.count) {
        Function *function = POP(order);
        function->hot_depth = NEVER_HOT;
        if (is_recursive[function->index]) heat.calls[function->index] *= ITERATIONS;
        survey(&heat, function);
    }
    SORT(heat.layers, compare_layers);
    int budget = SPEED_BUDGET, engine_budget = ENGINE_BUDGET;
    FOR_EACH (Layer, layer, heat.layers) {
        if (layer.cost > budget || (!layer.depth && mean_frequency(&layer) < FREQUENT)) continue;
        if (!heat.serves_program[layer.function->index]) {
            if (layer.cost > engine_budget || mean_frequency(&layer) < ENGINE_FREQUENT) continue;
            engine_budget -= layer.cost;
        }
        budget -= layer.cost;
        layer.function->hot_depth = MIN(layer.function->hot_depth, layer.depth);
    }
    arena_release(&scratch);
}
