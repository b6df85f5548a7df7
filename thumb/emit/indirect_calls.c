// The callees come from the facts. A handler or a fiber counts as called by the function that starts it.
#include "thumb/emit/indirect_calls.h"

#include "compiler/ir/calls.h"
#include "compiler/ir/operation.h"

typedef struct Lister {
    Emitter *emitter;
    Arena *scratch;
    Table listed;  // the callees of the function at hand
    int padding;   // the most that a wrapper of theirs pushes
} Lister;

// A native that only waits runs no code on this fiber's stack.
static bool has_unknown_callees(const Instruction *instruction) {
    if (has_known_callees(instruction) || !may_call(instruction)) return false;
    if (instruction->operation != OP_CALL_NATIVE) return true;
    if (instruction->native->flow & (CONVERTS | FOREIGN)) return true;
    FOR_EACH (Instruction *, argument, instruction->operands) {
        bool is_handler = instruction->native->flow & CALLS_ARGUMENT && argument->fact.sites;
        if (may_be(argument->fact, is_handler ? KINDS_TRACKED & ~KIND_FUNCTION : KINDS_TRACKED)) return true;
    }
    return false;
}

static void list_callee(Lister *lister, const Function *caller, Function *callee) {
    enum { WRAPPER_WORDS = 16 };
    if (table_get(&lister->listed, callee)) return;
    table_put(lister->scratch, &lister->listed, callee, callee);
    Emitter *emitter = lister->emitter;
    LinkSymbol *wrapper = emitter->wrappers[callee->index], *body = emitter->functions[callee->index].symbol;
    if (!body) return;
    int padding = wrapper ? 4 * (callee->parameters.count + WRAPPER_WORDS) : 0;
    IndirectCall call = {emitter->functions[caller->index].symbol, body, MAX(padding - lister->padding, 0)};
    lister->padding += call.padding;
    PUSH(emitter->arena, emitter->assembly->indirect_calls, call);
    if (wrapper) PUSH(emitter->arena, emitter->assembly->indirect_calls, (IndirectCall){call.caller, wrapper, 0});
}

static void list_in_function(Lister *lister, const Function *function) {
    Emitter *emitter = lister->emitter;
    FOR_EACH (Block *, block, function->blocks)
        FOR_EACH_INSTRUCTION (call, block) {
            if (has_unknown_callees(call)) {
                PUSH(emitter->arena, emitter->assembly->indirect_calls,
                     (IndirectCall){.caller = emitter->functions[function->index].symbol});
                return;
            }
            for (int i = 0; call->operation != OP_CALL && has_known_callees(call) && i < callee_count(call); i++)
                list_callee(lister, function, callee_at(call, i));
            FunctionList handlers = likely_callees(lister->scratch, call);
            FOR_EACH (Function *, handler, handlers) list_callee(lister, function, handler);
        }
}

void list_indirect_calls(Emitter *emitter) {
    FOR_EACH (Function *, function, emitter->reach->live) {
        Arena scratch = {0};
        list_in_function(&(Lister){.emitter = emitter, .scratch = &scratch}, function);
        arena_release(&scratch);
    }
}
