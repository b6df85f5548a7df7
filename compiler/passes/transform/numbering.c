// Dominator-based value numbering, with forwarding of loads and stores.
//
// One walk down the dominator tree, with a table of what is known. An entry whose place no longer dominates is stale,
// and is dropped when a search meets it.
#include "compiler/passes/transform/numbering.h"

#include <string.h>

#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/graph.h"
#include "compiler/ir/operation.h"
#include "compiler/passes/analysis/effects.h"
#include "compiler/passes/analysis/history.h"
#include "compiler/passes/infer/lattice.h"

enum { KEY_OPERAND_LIMIT = 3 };

// Refinements and checks are seen through.
typedef struct Key {
    uint64_t operation;
    const void *subject;
    const Instruction *operands[KEY_OPERAND_LIMIT];
} Key;

typedef struct Known {
    Key key;
    Instruction *value;
    const Instruction *since;
    const Block *block;
    struct Known *older;
} Known;

typedef struct Numbering {
    Arena *scratch;
    Program *program;
    History history;
    Table known;  // a list for each hash, behind a head that stays
} Numbering;

static Key key_of(Operation operation, const void *subject, Instruction *const *operands, int count) {
    Key key = {operation, .subject = subject};
    for (int i = 0; i < count; i++) key.operands[i] = underlying(operands[i]);
    return key;
}

static const void *subject_of(const Instruction *instruction) {
    switch (payload_of(instruction->operation)) {
    case PAYLOAD_CLASS: return instruction->class;
    case PAYLOAD_ACCESS: return instruction->access.class;
    case PAYLOAD_FUNCTION: return instruction->function;
    case PAYLOAD_NATIVE: return instruction->native;
    default: return storage_of(instruction);
    }
}

static Key own_key(const Instruction *instruction) {
    return key_of(instruction->operation, subject_of(instruction), instruction->operands.items,
                  instruction->operands.count);
}

static Known *list_for(Numbering *numbering, const Key *key) {
    uint64_t hash = hash_word(key->operation, (uintptr_t)key->subject);
    for (int i = 0; i < KEY_OPERAND_LIMIT; i++) hash = hash_word(hash, (uintptr_t)key->operands[i]);
    Known *head = table_find(&numbering->known, hash);
    if (!head) table_insert(numbering->scratch, &numbering->known, hash, head = NEW(numbering->scratch, Known));
    return head;
}

static void remember(Numbering *numbering, Key key, Instruction *value, const Instruction *since) {
    Known *head = list_for(numbering, &key);
    Known known = {key, value, since, since->block, head->older};
    head->older = arena_copy(numbering->scratch, &known, sizeof known);
}

static const Known *recall(Numbering *numbering, Key key, const Block *block) {
    Known *head = list_for(numbering, &key);
    while (head->older && !dominates(head->older->block, block)) head->older = head->older->older;
    const Known *known = head->older;
    if (!known || memcmp(&known->key, &key, sizeof key) != 0) return NULL;
    // A use in cold code would cost the warm code a register, and might ask more of the value than its low bits.
    return known->block->is_cold || !block->is_cold || is_constant(known->value) ? known : NULL;
}

// What was known of the later value alone lives on in a refinement.
static void reuse(Instruction *instruction, Instruction *value) {
    if (is_constant(value) || are_same_facts(value->fact, instruction->fact)) {
        replace_instruction(instruction, value);
        return;
    }
    rewrite_instruction(instruction, OP_REFINE, OPERANDS(value));
    instruction->relation = (Relation){.test = OP_REFINE};
}

static bool is_repeatable(const Instruction *instruction) {
    Operation operation = instruction->operation;
    if (instruction->operands.count > KEY_OPERAND_LIMIT || family_of(operation) == FAMILY_NAME) return false;
    if (is_alias(instruction) || has_trait(operation, LOADS)) return true;
    return has_result(instruction) && operation != OP_CALL_VIRTUAL && effects_of(instruction) == PURE;
}

// A test's value is never reused: testing again is cheaper than keeping a boolean.
static void learn_from_branch(Numbering *numbering, const Block *block) {
    const Block *above = block->predecessors.count == 1 ? block->predecessors.items[0] : NULL;
    if (!above || above->last->operation != OP_BRANCH) return;
    Instruction *condition = operand(above->last, 0);
    Instruction *outcome = constant_boolean(numbering->program, above->successors.items[0] == block);
    remember(numbering, own_key(above->last), outcome, block->first);
    if (is_test(condition->operation) && is_repeatable(condition))
        remember(numbering, own_key(condition), outcome, block->first);
}

static void learn_from_write(Numbering *numbering, Instruction *write) {
    Operation operation = write->operation;
    Instruction **operands = write->operands.items;
    int last = write->operands.count - 1;
    if (operation == OP_STORE_FIELD || operation == OP_STORE_GLOBAL) {
        Operation load = operation == OP_STORE_FIELD ? OP_LOAD_FIELD : OP_LOAD_GLOBAL;
        remember(numbering, key_of(load, storage_of(write), operands, last), operands[last], write);
    } else if (operation == OP_SET_ENTRY || (operation == OP_SET_ELEMENT && write->in_bounds)) {
        Operation load = operation == OP_SET_ENTRY ? OP_GET_ENTRY : OP_GET_ELEMENT;
        remember(numbering, key_of(load, NULL, operands, last), operands[last], write);
    } else if (operation == OP_NEW || operation == OP_NEW_CLOSURE) {
        FieldList fields =
            operation == OP_NEW ? all_fields(numbering->scratch, write->class) : write->function->captures;
        FOR_EACH (Instruction *, value, write->operands)
            remember(numbering, key_of(OP_LOAD_FIELD, &fields.items[value_index]->storage, &write, 1), value, write);
    }
}

static void number_instruction(Numbering *numbering, Instruction *instruction) {
    Operation operation = instruction->operation;
    if (operation != OP_BRANCH && !is_repeatable(instruction)) {
        learn_from_write(numbering, instruction);
        return;
    }
    Key key = own_key(instruction);
    const Known *known = recall(numbering, key, instruction->block);
    if (known && has_trait(operation, LOADS)) {
        StorageSet reads = reads_of(instruction);
        if (may_write_between(numbering->history, known->since, instruction, &reads)) known = NULL;
    }
    if (known && operation == OP_BRANCH)
        instruction->operands.items[0] = known->value;
    else if (known)
        reuse(instruction, known->value);
    else if (operation != OP_BRANCH && !is_test(operation))
        remember(numbering, key, instruction, instruction);
}

static void number_conversion(Numbering *numbering, Instruction *instruction) {
    if (!is_conversion(instruction->operation)) return;
    Instruction *value = operand(instruction, 0);
    if (is_only(value->fact, KINDS_BOOLEAN)) return;  // the emitter folds a test into its only conversion
    Key key = own_key(instruction);
    const Known *known = recall(numbering, key, instruction->block);
    if (known)
        reuse(instruction, known->value);
    else
        remember(numbering, key, instruction, instruction);
}

static void number_function(Function *function, bool has_representations) {
    Arena scratch = {0};
    Numbering numbering = {.scratch = &scratch, .program = function->program};
    if (!has_representations) numbering.history = find_history(&scratch, function);
    Block **order = dominator_order(&scratch, function);
    for (int i = 0; i < function->blocks.count; i++) {
        if (!has_representations) learn_from_branch(&numbering, order[i]);
        FOR_EACH_INSTRUCTION (instruction, order[i]) {
            update_operands(instruction);
            if (has_representations)
                number_conversion(&numbering, instruction);
            else
                number_instruction(&numbering, instruction);
        }
    }
    arena_release(&scratch);
    apply_replacements(function);
}

void reuse_values(Program *program, const CompileOptions *options) {
    (void)options;
    summarize_effects(program);
    FOR_EACH (Function *, function, program->functions) number_function(function, false);
}

void reuse_conversions(Program *program, const CompileOptions *options) {
    (void)options;
    FOR_EACH (Function *, function, program->functions) number_function(function, true);
}
