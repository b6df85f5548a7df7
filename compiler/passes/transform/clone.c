// Procedure cloning by call site.
//
// A copy's own calls are cloned in turn, so a function's cost here includes the generic functions that it calls.
#include "compiler/passes/transform/clone.h"

#include "compiler/ir/calls.h"
#include "compiler/ir/copy.h"
#include "compiler/ir/graph.h"
#include "compiler/ir/operation.h"
#include "compiler/passes/analysis/reach.h"

enum { LIBRARY_COST_LIMIT = 400, ITERATOR_COST_LIMIT = 40 };

typedef struct Generic {
    bool is_examined;
    bool moves_values, iterates, calls_back;
    int cost;
} Generic;

static bool moves_value(const Instruction *instruction) {
    Operation operation = instruction->operation;
    if (operation == OP_CALL_NATIVE) return instruction->native->flow;
    return operation == OP_NEW_ARRAY || operation == OP_NEW_MAP || operation == OP_GET_KEYED ||
           operation == OP_SET_KEYED || operation == OP_GET_ELEMENT || operation == OP_SET_ELEMENT ||
           operation == OP_CALL_VALUE;
}

static Generic examine(const Function *function, const Generic *generics) {
    Generic generic = {.is_examined = true, .cost = function_cost(function)};
    FOR_EACH (Block *, block, function->blocks)
        FOR_EACH_INSTRUCTION (instruction, block) {
            generic.moves_values |= moves_value(instruction);
            generic.calls_back |= instruction->operation == OP_CALL_VALUE;
            generic.iterates |= instruction->operation == OP_CALL_VALUE && block->loop &&
                                underlying(operand(instruction, 0))->operation == OP_PARAMETER;
            if (instruction->operation != OP_CALL) continue;
            const Generic *callee = &generics[instruction->function->index];
            if (!callee->is_examined) return (Generic){.is_examined = true};  // recursion
            generic.moves_values |= callee->moves_values;
            if (callee->moves_values || callee->iterates) generic.cost += callee->cost;
        }
    bool is_library = function->kind == FUNCTION_PLAIN && function->span.source && function->span.source->is_library;
    generic.moves_values &= is_library && generic.cost <= LIBRARY_COST_LIMIT;
    generic.iterates &= function->kind != FUNCTION_CLOSURE && generic.cost <= ITERATOR_COST_LIMIT;
    return generic;
}

static bool passes_known_closure(const Instruction *call) {
    FOR_EACH (Instruction *, argument, call->operands)
        if (argument->fact.kinds == KIND_FUNCTION) return true;
    return false;
}

void clone_generic_functions(Program *program, const CompileOptions *options) {
    (void)options;
    Arena scratch = {0};
    Generic *generics = NEW_ARRAY(&scratch, Generic, program->functions.count);
    FunctionList callers = {0};
    FunctionList order = callees_first(&scratch, program);
    FOR_EACH (Function *, function, order) {
        generics[function->index] = examine(function, generics);
        if (!generics[function->index].moves_values && !generics[function->index].iterates)
            PUSH(&scratch, callers, function);
    }
    FOR_EACH (Function *, caller, callers)
        FOR_EACH (Block *, block, caller->blocks)
            FOR_EACH_INSTRUCTION (call, block) {
                if (call->operation != OP_CALL) continue;
                const Generic *callee = &generics[call->function->index];
                if (!callee->moves_values && !(callee->iterates && passes_known_closure(call))) continue;
                PUSH(&scratch, callers, call->function = clone_function(call->function));
                call->function->is_clone = !callee->calls_back;
            }
    arena_release(&scratch);
    remove_unreached(program);
}
