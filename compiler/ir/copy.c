// Copies blocks, for cloning and inlining.
//
// Instructions are copied first and their operands mapped afterwards, because a phi may name a later one.
#include "compiler/ir/copy.h"

#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/graph.h"
#include "compiler/ir/operation.h"

typedef struct Copier {
    Arena scratch;
    Function *into;
    Instruction **values;        // by the original's id
    Block **blocks;              // likewise
    Table locals;                // by the original
    const InlinedCall *inlined;  // or NULL
    Table inlined_calls;         // by the original
} Copier;

static Copier new_copier(Function *into, const Function *original) {
    Copier copier = {.into = into};
    copier.values = NEW_ARRAY(&copier.scratch, Instruction *, original->value_count);
    copier.blocks = NEW_ARRAY(&copier.scratch, Block *, original->blocks.count);
    return copier;
}

// The same chain of calls, hung below the one being inlined.
static const InlinedCall *rebased(Copier *copier, const InlinedCall *call) {
    if (!call || !copier->inlined) return call ? call : copier->inlined;
    InlinedCall *copy = table_get(&copier->inlined_calls, call);
    if (copy) return copy;
    copy = NEW(copier->into->program->arena, InlinedCall);
    *copy = (InlinedCall){call->callee, call->call, rebased(copier, call->caller)};
    table_put(&copier->scratch, &copier->inlined_calls, call, copy);
    return copy;
}

static Local *copied_local(Copier *copier, const Local *original) {
    Local *local = table_get(&copier->locals, original);
    if (local) return local;
    table_put(&copier->scratch, &copier->locals, original, local = new_local(copier->into));
    local->in_frame = true;
    return local;
}

Instruction *append_copy(Block *block, const Instruction *original) {
    Instruction *copy = new_instruction(block->function, original->operation, original->operands);
    Instruction pattern = *original;
    pattern.id = copy->id;
    pattern.operands = copy->operands;
    *copy = pattern;
    insert_instruction(block, NULL, copy);
    return copy;
}

static void copy_instruction(Copier *copier, Block *block, const Instruction *original) {
    Instruction *copy = copier->values[original->id] = append_copy(block, original);
    copy->origin.inlined = rebased(copier, original->origin.inlined);
    if (payload_of(original->operation) == PAYLOAD_LOCAL) copy->local = copied_local(copier, original->local);
}

// An instruction that already has a value, as a parameter may, is not copied.
static void copy_blocks(Copier *copier, const Function *original) {
    Arena *arena = copier->into->program->arena;
    FOR_EACH (Block *, block, original->blocks) {
        copier->blocks[block->id] = new_block(copier->into);
        FOR_EACH_INSTRUCTION (instruction, block)
            if (!copier->values[instruction->id]) copy_instruction(copier, copier->blocks[block->id], instruction);
    }
    FOR_EACH (Block *, block, original->blocks) {
        Block *copy = copier->blocks[block->id];
        FOR_EACH (Block *, other, block->predecessors) PUSH(arena, copy->predecessors, copier->blocks[other->id]);
        FOR_EACH (Block *, other, block->successors) PUSH(arena, copy->successors, copier->blocks[other->id]);
        FOR_EACH_INSTRUCTION (instruction, copy)
            FOR_EACH (Instruction *, value, instruction->operands)
                if (!is_constant(value)) instruction->operands.items[value_index] = copier->values[value->id];
    }
}

Function *clone_function(const Function *original) {
    Program *program = original->program;
    Function *clone = new_function(program, original->name, original->kind, original->span);
    clone->has_rest = original->has_rest;
    Copier copier = new_copier(clone, original);
    copy_blocks(&copier, original);
    FOR_EACH (Instruction *, parameter, original->parameters)
        PUSH(program->arena, clone->parameters, copier.values[parameter->id]);
    arena_release(&copier.scratch);
    analyze_graph(clone);
    return clone;
}

void inline_call(Instruction *call) {
    const Function *callee = call->function;
    Block *before = call->block;
    Copier copier = new_copier(before->function, callee);
    InlinedCall record = {callee->name, call->origin.span, call->origin.inlined};
    copier.inlined = arena_copy(callee->program->arena, &record, sizeof record);
    FOR_EACH (Instruction *, parameter, callee->parameters)
        copier.values[parameter->id] = operand(call, parameter_index);
    copy_blocks(&copier, callee);

    Builder builder = builder_before(call);
    builder.before = NULL;
    Block *after = split_block(call);
    build_jump(&builder, copier.blocks[0]);
    Instruction *result = add_phi(after);
    result->fact = call->fact;
    FOR_EACH (Block *, block, callee->blocks) {
        Instruction *last = copier.blocks[block->id]->last;
        if (last->operation != OP_RETURN) continue;
        add_operand(result, operand(last, 0));
        rewrite_instruction(last, OP_JUMP, NO_OPERANDS);
        add_edge(last->block, after);
    }
    replace_instruction(call, result);
    arena_release(&copier.scratch);
}

int instruction_cost(const Instruction *instruction) {
    switch (instruction->operation) {
    case OP_PARAMETER:
    case OP_PHI:
    case OP_REFINE:
    case OP_TO_NUMBER:
    case OP_NOT:
    case OP_JUMP:
    case OP_RETURN:
    case OP_UNREACHABLE: return 0;
    case OP_LOAD_FIELD:
    case OP_STORE_FIELD:
    case OP_LENGTH:
    case OP_BRANCH: return 1;
    case OP_LOAD_GLOBAL:
    case OP_STORE_GLOBAL:
    case OP_CHECK_PRESENT: return 2;
    // Inference removes nearly all checks.
    case OP_CHECK_CLASS: return operand(instruction, 0)->fact.kinds == KINDS_ALL ? 0 : 2;
    default: return 2 + instruction->operands.count / 2 + (instruction->operands.count > 2);
    }
}

int function_cost(const Function *function) {
    int cost = 0;
    FOR_EACH (Block *, block, function->blocks)
        FOR_EACH_INSTRUCTION (instruction, block) cost += instruction_cost(instruction);
    return cost;
}
