// The IR verifier: the shape of blocks, the edges, the operand counts, that definitions dominate their uses,
// and that each value is made and taken in a representation that can hold it.
#include "compiler/ir/verify.h"

#include "compiler/ir/edit.h"
#include "compiler/ir/graph.h"
#include "compiler/ir/operation.h"
#include "compiler/ir/print.h"
#include "compiler/ir/representation.h"

typedef struct Verifier {
    const char *stage;
    const Function *function;
    const Instruction **defined;  // by id, once the walk has passed the definition
} Verifier;

static void expect(const Verifier *verifier, bool holds, const Instruction *instruction, const char *broken) {
    if (holds) return;
    print_function(stderr, verifier->function);
    if (instruction) print_instruction(stderr, instruction);
    BUG("after %s, in %s: %s", verifier->stage, verifier->function->name, broken);
}

static int expected_operand_count(const Instruction *instruction) {
    switch (instruction->operation) {
    case OP_PHI: return instruction->block->predecessors.count;
    case OP_CALL: return instruction->function->parameters.count;
    case OP_CALL_NATIVE: return native_parameter_count(instruction->native);
    case OP_NEW_CLOSURE: return instruction->function->captures.count;
    default: return operand_count_of(instruction->operation);
    }
}

static void verify_operands(const Verifier *verifier, const Instruction *instruction) {
    int count = expected_operand_count(instruction);
    expect(verifier, count == ANY_OPERAND_COUNT || count == instruction->operands.count, instruction,
           "wrong operand count");
    FOR_EACH (Instruction *, value, instruction->operands) {
        if (is_static(value)) continue;  // it is in flash, wherever its instruction stands
        const Block *home = value->block;
        expect(verifier,
               home && home->function == verifier->function && home->id < verifier->function->blocks.count &&
                   verifier->function->blocks.items[home->id] == home,
               instruction, "an operand is not in the function");
        expect(verifier, has_result(value), instruction, "an operand has no result");
        bool is_available = instruction->operation == OP_PHI
                                ? dominates(home, instruction->block->predecessors.items[value_index])
                                : dominates(home, instruction->block) && verifier->defined[value->id] == value;
        expect(verifier, is_available, instruction, "an operand does not dominate its use");
    }
}

// What the instruction's source fixes its result to be, where it has such a source.
static Representation promised_representation(const Instruction *instruction) {
    if (storage_of(instruction) && has_result(instruction)) return storage_of(instruction)->representation;
    if (instruction->operation == OP_CALL) return instruction->function->result_representation;
    if (instruction->operation == OP_CALL_NATIVE) return native_representation(instruction->native->result);
    return instruction->representation;
}

// A raw value may be that of a wider fact cut short, but only ever of numbers and booleans.
static void verify_representations(const Verifier *verifier, const Instruction *instruction) {
    Representation own = instruction->representation;
    if (!verifier->function->program->has_representations) {
        expect(verifier, own == AS_TAGGED && instruction->domain == AS_TAGGED && !is_conversion(instruction->operation),
               instruction, "a representation before they are chosen");
        return;
    }
    expect(verifier, own == promised_representation(instruction), instruction, "a result in the wrong representation");
    Kinds holdable = own == AS_F64 ? KINDS_NUMBER : KINDS_NUMBER | KINDS_BOOLEAN;
    bool is_unused_call = instruction->operation == OP_CALL && instruction->function->returns_nothing;
    expect(verifier, own == AS_TAGGED || is_unused_call || is_only(instruction->fact, holdable), instruction,
           "a raw value that may be no number");
    FOR_EACH (Instruction *, value, instruction->operands)
        expect(verifier,
               is_constant(value) || value->representation == operand_representation(instruction, value_index),
               instruction, "an operand in the wrong representation");
}

static void verify_edges(const Verifier *verifier, const Block *block) {
    Operation last = block->last->operation;
    int successors = last == OP_JUMP ? 1 : last == OP_BRANCH || last == OP_TRY ? 2 : 0;
    expect(verifier, block->successors.count == successors, block->last, "wrong successor count");
    expect(verifier, successors < 2 || block->successors.items[0] != block->successors.items[1], block->last,
           "twin edges");
    FOR_EACH (Block *, successor, block->successors) {
        predecessor_index(successor, block);
        expect(verifier, successor->id > block->id || dominates(successor, block), block->last,
               "a second way into a loop");
        bool is_handler = last == OP_TRY && successor_index == 1;
        expect(verifier, is_handler == (successor->first->operation == OP_CATCH), block->last, "a misplaced catch");
    }
}

static void verify_block(const Verifier *verifier, const Block *block) {
    expect(verifier, block->last && is_terminator(block->last->operation), block->last, "a block has no terminator");
    verify_edges(verifier, block);
    FOR_EACH_INSTRUCTION (instruction, block) {
        Operation operation = instruction->operation;
        expect(verifier, instruction->block == block && !instruction->replacement, instruction, "a stale instruction");
        expect(verifier, instruction == block->last || !is_terminator(operation), instruction, "an early terminator");
        expect(verifier, operation != OP_PHI || !instruction->previous || instruction->previous->operation == OP_PHI,
               instruction, "a late phi");
        expect(verifier, operation != OP_CALL || instruction->function->blocks.count, instruction,
               "the callee has no body");
        verify_operands(verifier, instruction);
        verify_representations(verifier, instruction);
        expect(verifier, !verifier->defined[instruction->id], instruction, "an id is used twice");
        verifier->defined[instruction->id] = instruction;
    }
}

void verify_program(const Program *program, const char *stage) {
    FOR_EACH (Function *, function, program->functions) {
        Arena scratch = {0};
        Verifier verifier = {stage, function, NEW_ARRAY(&scratch, const Instruction *, function->value_count)};
        FOR_EACH (Block *, block, function->blocks) {
            expect(&verifier, block->id == block_index, NULL, "the graph was not analysed");
            verify_block(&verifier, block);
        }
        arena_release(&scratch);
    }
}
