// The callees come from the facts. A function that is handed to the runtime starts a fiber, on an empty stack.
#include "thumb/emit/indirect_calls.h"

#include "compiler/ir/calls.h"
#include "compiler/ir/operation.h"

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

static void list_callee(Emitter *emitter, LinkSymbol *caller, const Function *callee) {
    enum { WRAPPER_WORDS = 16 };
    LinkSymbol *wrapper = emitter->wrappers[callee->index], *body = emitter->functions[callee->index].symbol;
    int padding = wrapper ? 4 * (callee->parameters.count + WRAPPER_WORDS) : 0;
    if (body) PUSH(emitter->arena, emitter->assembly->indirect_calls, (IndirectCall){caller, body, padding});
    if (wrapper) PUSH(emitter->arena, emitter->assembly->indirect_calls, (IndirectCall){caller, wrapper, padding});
}

static void list_in_function(Emitter *emitter, Arena *scratch, const Function *function) {
    LinkSymbol *caller = emitter->functions[function->index].symbol;
    Table listed = {0};
    FOR_EACH (Block *, block, function->blocks)
        FOR_EACH_INSTRUCTION (call, block) {
            if (has_unknown_callees(call)) {
                PUSH(emitter->arena, emitter->assembly->indirect_calls, (IndirectCall){.caller = caller});
                return;
            }
            for (int i = 0; call->operation != OP_CALL && has_known_callees(call) && i < callee_count(call); i++) {
                if (!table_get(&listed, callee_at(call, i))) list_callee(emitter, caller, callee_at(call, i));
                table_put(scratch, &listed, callee_at(call, i), caller);
            }
            FunctionList handlers = likely_callees(scratch, call);
            FOR_EACH (Function *, handler, handlers) list_callee(emitter, NULL, handler);
        }
}

void list_indirect_calls(Emitter *emitter) {
    FOR_EACH (Function *, function, emitter->reach->live) {
        Arena scratch = {0};
        list_in_function(emitter, &scratch, function);
        arena_release(&scratch);
    }
}
