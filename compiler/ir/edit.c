// Changes a function's instructions and edges.
#include "compiler/ir/edit.h"

#include "compiler/ir/build.h"
#include "compiler/ir/graph.h"

static InstructionList copy_list(Arena *arena, InstructionList list) {
    size_t size = (size_t)list.count * sizeof(Instruction *);
    return (InstructionList){size ? arena_copy(arena, list.items, size) : NULL, list.count, list.count};
}

Instruction *new_instruction(Function *function, Operation operation, InstructionList operands) {
    Arena *arena = function->program->arena;
    Instruction *instruction = NEW(arena, Instruction);
    instruction->operation = operation;
    instruction->id = function->value_count++;
    instruction->operands = copy_list(arena, operands);
    return instruction;
}

// Makes the two neighbours. NULL stands for the start of the block, or for its end.
static void link_instructions(Block *block, Instruction *earlier, Instruction *later) {
    if (earlier)
        earlier->next = later;
    else
        block->first = later;
    if (later)
        later->previous = earlier;
    else
        block->last = earlier;
}

void insert_instruction(Block *block, Instruction *before, Instruction *instruction) {
    instruction->block = block;
    instruction->previous = before ? before->previous : block->last;
    link_instructions(block, instruction->previous, instruction);
    link_instructions(block, instruction, before);
}

void remove_instruction(Instruction *instruction) {
    Block *block = instruction->block;
    REQUIRE(block);
    link_instructions(block, instruction->previous, instruction->next);
    instruction->block = NULL;
}

Instruction *first_after_phis(const Block *block) {
    Instruction *instruction = block->first;
    while (instruction && instruction->operation == OP_PHI) instruction = instruction->next;
    return instruction;
}

Instruction *first_of_body(const Block *block) {
    Instruction *first = first_after_phis(block);
    while (first->operation == OP_PARAMETER || first->operation == OP_RECEIVER || first->operation == OP_CATCH)
        first = first->next;
    return first;
}

Instruction *add_phi(Block *block) {
    Instruction *phi = new_instruction(block->function, OP_PHI, NO_OPERANDS);
    phi->fact = fact_of_kinds(KINDS_ALL);
    if (block->first) phi->origin = block->first->origin;
    insert_instruction(block, block->first, phi);
    return phi;
}

void add_operand(Instruction *instruction, Instruction *value) {
    PUSH(instruction->block->function->program->arena, instruction->operands, value);
}

void rewrite_instruction(Instruction *instruction, Operation operation, InstructionList operands) {
    instruction->operation = operation;
    instruction->operands = copy_list(instruction->block->function->program->arena, operands);
}

void replace_instruction(Instruction *instruction, Instruction *replacement) {
    instruction->replacement = replacement;
    remove_instruction(instruction);
}

Instruction *current_value(Instruction *value) {
    Instruction *current = value;
    while (current->replacement) current = current->replacement;
    for (Instruction *next; value != current; value = next) {
        next = value->replacement;
        value->replacement = current;
    }
    return current;
}

void update_operands(Instruction *instruction) {
    for (int i = 0; i < instruction->operands.count; i++)
        if (operand(instruction, i)->replacement)
            instruction->operands.items[i] = current_value(operand(instruction, i));
}

void apply_replacements(Function *function) {
    FOR_EACH (Block *, block, function->blocks)
        FOR_EACH_INSTRUCTION (instruction, block) update_operands(instruction);
}

void add_edge(Block *from, Block *to) {
    Arena *arena = from->function->program->arena;
    PUSH(arena, from->successors, to);
    PUSH(arena, to->predecessors, from);
}

int predecessor_index(const Block *to, const Block *from) {
    for (int i = to->predecessors.count - 1; i >= 0; i--)
        if (to->predecessors.items[i] == from) return i;
    BUG("no such edge");
}

static void remove_predecessor(Block *to, const Block *from) {
    int index = predecessor_index(to, from);
    to->predecessors.items[index] = LAST(to->predecessors);
    to->predecessors.count--;
    for (Instruction *phi = to->first; phi && phi->operation == OP_PHI; phi = phi->next) {
        phi->operands.items[index] = LAST(phi->operands);
        phi->operands.count--;
    }
}

void redirect_edge(Block *from, int successor, Block *to) {
    remove_predecessor(from->successors.items[successor], from);
    from->successors.items[successor] = to;
    PUSH(from->function->program->arena, to->predecessors, from);
}

void remove_edge(Block *from, int successor) {
    remove_predecessor(from->successors.items[successor], from);
    for (int i = successor + 1; i < from->successors.count; i++)
        from->successors.items[i - 1] = from->successors.items[i];
    from->successors.count--;
}

static void append_terminator(Block *block, Operation operation, Origin origin) {
    Builder builder = {
        .program = block->function->program, .function = block->function, .block = block, .origin = origin};
    build_operation(&builder, operation, NO_OPERANDS);
}

Block *split_edge(Block *from, int successor) {
    Arena *arena = from->function->program->arena;
    Block *to = from->successors.items[successor];
    Block *middle = new_block(from->function);
    append_terminator(middle, OP_JUMP, from->last->origin);
    to->predecessors.items[predecessor_index(to, from)] = middle;
    from->successors.items[successor] = middle;
    PUSH(arena, middle->predecessors, from);
    PUSH(arena, middle->successors, to);
    return middle;
}

void split_critical_edges(Function *function) {
    int count = function->blocks.count;
    for (int id = 0; id < count; id++) {
        Block *block = function->blocks.items[id];
        FOR_EACH (Block *, successor, block->successors)
            if (block->successors.count > 1 &&
                (successor->predecessors.count > 1 || successor->first->operation == OP_PHI))
                split_edge(block, successor_index);
    }
    if (function->blocks.count > count) analyze_graph(function);
}

static void move_successors(Block *from, Block *to) {
    to->successors = from->successors;
    from->successors = (BlockList){0};
    FOR_EACH (Block *, successor, to->successors)
        successor->predecessors.items[predecessor_index(successor, from)] = to;
}

Block *split_block(Instruction *first_moved) {
    Block *block = first_moved->block;
    Block *rest = new_block(block->function);
    rest->loop = block->loop;
    rest->is_cold = block->is_cold;
    rest->first = first_moved;
    rest->last = block->last;
    link_instructions(block, first_moved->previous, NULL);
    first_moved->previous = NULL;
    for (Instruction *moved = first_moved; moved; moved = moved->next) moved->block = rest;
    move_successors(block, rest);
    return rest;
}

void join_blocks(Block *block, Block *next) {
    remove_instruction(block->last);
    FOR_EACH_INSTRUCTION (moved, next) insert_instruction(block, NULL, moved);
    next->first = next->last = NULL;
    move_successors(next, block);
}

void fold_branch(Block *block, int kept_successor) {
    remove_edge(block, 1 - kept_successor);
    rewrite_instruction(block->last, OP_JUMP, NO_OPERANDS);
}

void end_block_after(Instruction *instruction) {
    Block *block = instruction->block;
    while (block->successors.count) remove_edge(block, block->successors.count - 1);
    while (block->last != instruction) replace_instruction(block->last, constant_undefined(block->function->program));
    append_terminator(block, OP_UNREACHABLE, instruction->origin);
}
