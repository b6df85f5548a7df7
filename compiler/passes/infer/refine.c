// Builds extended SSA form: a branch's outcome gives the values that it tested new names, the refinements.
//
// One walk down the dominator tree, keeping for each value the latest of its names.
#include "compiler/passes/infer/refine.h"

#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/graph.h"
#include "compiler/ir/operation.h"

// A switch may compare one value thousands of times, and later passes follow the chain of names.
enum { CHAIN_LIMIT = 12 };

typedef struct Alias {
    Instruction *value;  // NULL for the original
    int length;          // of the chain that leads to it
} Alias;

typedef struct Shadowed {
    int original;
    Alias alias;
    const Block *by;
} Shadowed;

typedef struct Renamer {
    Arena *scratch;
    Function *function;
    const int *uses;
    Instruction **originals;  // by id, of the instructions that were there before
    Alias *latest;            // by the original's id
    LIST(Shadowed) shadowed;
} Renamer;

void remove_refinements(Function *function) {
    FOR_EACH (Block *, block, function->blocks)
        FOR_EACH_INSTRUCTION (instruction, block)
            if (instruction->operation == OP_REFINE) replace_instruction(instruction, operand(instruction, 0));
    apply_replacements(function);
}

static Instruction *latest_name(const Renamer *renamer, Instruction *value) {
    Instruction *original = is_constant(value) ? value : renamer->originals[value->id];
    if (is_constant(original)) return value;
    return renamer->latest[original->id].value ? renamer->latest[original->id].value : value;
}

static void give_name(Renamer *renamer, const Instruction *original, Instruction *name) {
    Alias *latest = &renamer->latest[original->id];
    PUSH(renamer->scratch, renamer->shadowed, (Shadowed){original->id, *latest, name->block});
    *latest = (Alias){name, latest->length + 1};
}

static void refine(Renamer *renamer, Instruction *before, Relation relation, Instruction *value, Instruction *other) {
    Instruction *original = is_constant(value) ? value : renamer->originals[value->id];
    if (is_constant(original) || renamer->latest[original->id].length >= CHAIN_LIMIT) return;
    if (original == value && renamer->uses[value->id] == 1) return;
    Builder builder = builder_before(before);
    Instruction *name = build_operation(&builder, OP_REFINE, OPERANDS(latest_name(renamer, value)));
    if (other) add_operand(name, other);
    name->relation = relation;
    renamer->originals[name->id] = original;
    give_name(renamer, original, name);
}

static Operation mirrored(Operation comparison) {
    switch (comparison) {
    case OP_LESS: return OP_GREATER;
    case OP_LESS_EQUAL: return OP_GREATER_EQUAL;
    case OP_GREATER: return OP_LESS;
    case OP_GREATER_EQUAL: return OP_LESS_EQUAL;
    default: return comparison;
    }
}

// At most three, however many times the condition is negated.
enum { REFINEMENTS_PER_BLOCK = 3 };

static void refine_by_guard(Renamer *renamer, Instruction *before, const Instruction *guard) {
    if (guard->operation == OP_PRODUCT_FITS) return;
    Instruction *first = operand(guard, 0), *second = guard->operands.count > 1 ? operand(guard, 1) : NULL;
    refine(renamer, before, (Relation){.test = guard->operation, .outcome = true}, first, second);
    if (guard->operation == OP_IS_INDEX && is_constant(first))
        refine(renamer, before, (Relation){.test = OP_GREATER, .outcome = true}, operand(guard, 1), first);
}

static void refine_by_condition(Renamer *renamer, Instruction *before, Instruction *condition, bool outcome) {
    if (is_guard(condition->operation)) {
        if (outcome) refine_by_guard(renamer, before, condition);
        return;
    }
    for (; condition->operation == OP_NOT; outcome = !outcome) condition = operand(condition, 0);
    refine(renamer, before, (Relation){.test = OP_BRANCH, .outcome = outcome}, condition, NULL);
    Operation test = condition->operation;
    Relation relation = {test, outcome, test == OP_IS_INSTANCE ? condition->class : NULL};
    if (test == OP_IS_INSTANCE || test == OP_IS_NULLISH) refine(renamer, before, relation, operand(condition, 0), NULL);
    if (!is_comparison(test)) return;
    refine(renamer, before, relation, operand(condition, 0), operand(condition, 1));
    relation.test = mirrored(test);
    refine(renamer, before, relation, operand(condition, 1), operand(condition, 0));
}

static void rename_block(Renamer *renamer, Block *block) {
    Instruction *first = first_after_phis(block);
    Block *above = block->predecessors.count == 1 ? block->predecessors.items[0] : NULL;
    if (above && above->last->operation == OP_BRANCH)
        refine_by_condition(renamer, first, operand(above->last, 0), above->successors.items[0] == block);
    for (Instruction *instruction = first; instruction; instruction = instruction->next) {
        for (int i = 0; i < instruction->operands.count; i++)
            instruction->operands.items[i] = latest_name(renamer, operand(instruction, i));
        const Instruction *original = renamer->originals[instruction->id];
        if (original != instruction && !is_constant(original)) give_name(renamer, original, instruction);
    }
    FOR_EACH (Block *, successor, block->successors) {
        if (successor->first->operation != OP_PHI) continue;
        int index = predecessor_index(successor, block);
        for (Instruction *phi = successor->first; phi->operation == OP_PHI; phi = phi->next)
            phi->operands.items[index] = latest_name(renamer, operand(phi, index));
    }
}

// What a phi takes along an edge may be refined by the branch that the edge leaves.
static void split_edges_to_phis(Function *function) {
    for (int id = function->blocks.count - 1; id >= 0; id--) {
        Block *block = function->blocks.items[id];
        FOR_EACH (Block *, successor, block->successors)
            if (block->last->operation == OP_BRANCH && successor->first->operation == OP_PHI)
                split_edge(block, successor_index);
    }
    analyze_graph(function);
}

void insert_refinements(Function *function) {
    remove_refinements(function);
    split_edges_to_phis(function);
    Arena scratch = {0};
    int id_limit = function->value_count + function->blocks.count * REFINEMENTS_PER_BLOCK;
    Renamer renamer = {.scratch = &scratch,
                       .function = function,
                       .uses = count_uses(&scratch, function),
                       .originals = NEW_ARRAY(&scratch, Instruction *, id_limit),
                       .latest = NEW_ARRAY(&scratch, Alias, function->value_count)};
    FOR_EACH (Block *, block, function->blocks)
        FOR_EACH_INSTRUCTION (instruction, block) {
            Instruction *named = is_alias(instruction) ? operand(instruction, 0) : NULL;
            renamer.originals[instruction->id] = !named               ? instruction
                                                 : is_constant(named) ? named
                                                                      : renamer.originals[named->id];
        }
    Block **order = dominator_order(&scratch, function);
    for (int i = 0; i < function->blocks.count; i++) {
        while (renamer.shadowed.count && !dominates(LAST(renamer.shadowed).by, order[i])) {
            Shadowed shadowed = POP(renamer.shadowed);
            renamer.latest[shadowed.original] = shadowed.alias;
        }
        rename_block(&renamer, order[i]);
    }
    arena_release(&scratch);
    number_values(function);
}
