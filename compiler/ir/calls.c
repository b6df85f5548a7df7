// The call graph is read from the facts as needed. callees_first() is a depth-first search with its own stack: a chain
// of calls may be thousands deep.
#include "compiler/ir/calls.h"

#include "compiler/ir/operation.h"
#include "compiler/ir/program.h"

bool has_known_callees(const Instruction *instruction) {
    if (instruction->operation != OP_CALL_VALUE)
        return instruction->operation == OP_CALL || instruction->operation == OP_CALL_VIRTUAL;
    const SiteSet *sites = operand(instruction, 0)->fact.sites;
    return sites && sites->kinds == KIND_FUNCTION;
}

int callee_count(const Instruction *call) {
    if (call->operation == OP_CALL) return 1;
    return call->operation == OP_CALL_VIRTUAL ? call->dispatch->cases.count : operand(call, 0)->fact.sites->count;
}

Function *callee_at(const Instruction *call, int index) {
    if (call->operation == OP_CALL) return call->function;
    return call->operation == OP_CALL_VIRTUAL ? call->dispatch->cases.items[index].function
                                              : operand(call, 0)->fact.sites->sites[index]->function;
}

static void add_known_callees(Arena *arena, FunctionList *callees, const Instruction *instruction) {
    int count = has_known_callees(instruction) ? callee_count(instruction) : 0;
    for (int i = 0; i < count; i++) PUSH(arena, *callees, callee_at(instruction, i));
}

FunctionList known_callees(Arena *arena, const Function *function) {
    FunctionList callees = {0};
    FOR_EACH (Block *, block, function->blocks)
        FOR_EACH_INSTRUCTION (instruction, block) add_known_callees(arena, &callees, instruction);
    return callees;
}

static void add_closures(Arena *arena, FunctionList *callees, Fact fact) {
    for (int i = 0; fact.sites && i < fact.sites->count; i++)
        if (fact.sites->sites[i]->function) PUSH(arena, *callees, fact.sites->sites[i]->function);
}

FunctionList likely_callees(Arena *arena, const Instruction *instruction) {
    FunctionList callees = {0};
    Operation operation = instruction->operation;
    if (operation == OP_CALL_NATIVE && instruction->native->flow & CALLS_ARGUMENT)
        FOR_EACH (Instruction *, argument, instruction->operands) add_closures(arena, &callees, argument->fact);
    const SiteSet *sites = is_member_access(operation) ? operand(instruction, 0)->fact.sites : NULL;
    for (int i = 0; sites && i < sites->count; i++) {
        const Site *site = sites->sites[i];
        Meaning meaning = find_meaning(site->class, instruction->access.member);
        Function *callee = operation == OP_SET_MEMBER ? meaning.setter
                           : meaning.method           ? meaning.method
                                                      : meaning.getter;
        if (callee) PUSH(arena, callees, callee);
        if (operation != OP_CALL_MEMBER) continue;
        if (meaning.field) add_closures(arena, &callees, meaning.field->storage.fact);
        if (site->class->builtin == CLASS_MAP) add_closures(arena, &callees, *site->items);
    }
    return callees;
}

static FunctionList all_callees(Arena *arena, const Function *function) {
    FunctionList callees = {0};
    FOR_EACH (Block *, block, function->blocks)
        FOR_EACH_INSTRUCTION (instruction, block) {
            add_known_callees(arena, &callees, instruction);
            FunctionList likely = likely_callees(arena, instruction);
            FOR_EACH (Function *, callee, likely) PUSH(arena, callees, callee);
        }
    return callees;
}

typedef struct Visit {
    Function *function;
    FunctionList callees_left;
} Visit;

FunctionList callees_first(Arena *arena, const Program *program) {
    Arena scratch = {0};
    bool *seen = NEW_ARRAY(&scratch, bool, program->functions.count);
    FunctionList order = {0};
    LIST(Visit) stack = {0};
    PUSH(&scratch, stack, (Visit){NULL, program->functions});
    while (stack.count) {
        if (!LAST(stack).callees_left.count) {
            Function *done = POP(stack).function;
            if (done) PUSH(arena, order, done);
            continue;
        }
        FunctionList *left = &LAST(stack).callees_left;
        Function *next = *left->items++;
        left->count--;
        if (!seen[next->index] && next->blocks.count) PUSH(&scratch, stack, (Visit){next, all_callees(&scratch, next)});
        seen[next->index] = true;
    }
    arena_release(&scratch);
    return order;
}
