// Changes a function's instructions and edges, keeping phis in step with predecessors.
#pragma once

#include "compiler/ir/ir.h"

// In no block yet. The operands are copied; the caller sets the payload and the fact.
Instruction *new_instruction(Function *function, Operation operation, InstructionList operands);

// `before` is NULL for the end of the block.
void insert_instruction(Block *block, Instruction *before, Instruction *instruction);
void remove_instruction(Instruction *instruction);
Instruction *first_after_phis(const Block *block);

// The earliest instruction before which a user of the value can be put.
static inline Instruction *first_after(const Instruction *value) {
    return value->operation == OP_PHI ? first_after_phis(value->block) : value->next;
}

// Also after the parameters, the receiver and a `catch`, which must all stay at the start of their block.
Instruction *first_of_body(const Block *block);

// With no operands yet.
Instruction *add_phi(Block *block);
void add_operand(Instruction *instruction, Instruction *value);

// Makes it another operation where it stands. It keeps its fact, its payload and its users.
void rewrite_instruction(Instruction *instruction, Operation operation, InstructionList operands);

// Removes it. Its users see the replacement once they are updated.
void replace_instruction(Instruction *instruction, Instruction *replacement);
Instruction *current_value(Instruction *value);
void update_operands(Instruction *instruction);
void apply_replacements(Function *function);

// The caller gives the target's phis their operands.
void add_edge(Block *from, Block *to);
void remove_edge(Block *from, int successor);

// The caller gives the new target's phis their operands.
void redirect_edge(Block *from, int successor, Block *to);

// Where the edge stands among its target's predecessors. A block has at most one edge to another.
int predecessor_index(const Block *to, const Block *from);

// Puts a new block, which only jumps, on the edge.
Block *split_edge(Block *from, int successor);

// Splits every edge from a block with two successors to one with phis or several predecessors.
void split_critical_edges(Function *function);

// Moves the instruction, all after it and the block's successors to a new block. The old one is left open.
Block *split_block(Instruction *first_moved);

// Moves all of `next`, which has no phis and only `block` jumps to, into `block`.
void join_blocks(Block *block, Block *next);

// Turns a branch into a jump to one of its successors.
void fold_branch(Block *block, int kept_successor);

// Drops everything after the instruction, which never completes.
void end_block_after(Instruction *instruction);
