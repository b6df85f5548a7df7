// Loop-invariant code motion.
//
// Blocks are taken in order, so an instruction's operands have moved before it is looked at.
#include "compiler/passes/transform/hoist.h"

#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/graph.h"
#include "compiler/ir/operation.h"
#include "compiler/passes/analysis/effects.h"
#include "compiler/passes/analysis/history.h"
#include "compiler/passes/analysis/initialization.h"
#include "compiler/passes/infer/operators.h"

typedef struct Hoister {
    Arena *scratch;
    Program *program;
    const bool *is_stored_first;  // by global; NULL until one is asked about
} Hoister;

static bool is_invariant(const Instruction *instruction, const Loop *loop) {
    FOR_EACH (Instruction *, value, instruction->operands)
        if (!is_constant(value) && is_in_loop(value->block, loop)) return false;
    return true;
}

// Work that an iteration may skip is left alone: done in advance, it might never have been needed.
static bool runs_every_iteration(const Block *block, const Loop *loop) {
    FOR_EACH (Block *, latch, loop->header->predecessors)
        if (latch->id >= loop->header->id && !dominates(block, latch)) return false;
    return true;
}

static bool is_first_visible_act(const Instruction *check, const Loop *loop) {
    if (check->block != loop->header) return false;
    for (const Instruction *earlier = check->previous; earlier; earlier = earlier->previous)
        if (is_observable(earlier)) return false;
    return true;
}

// A loop may run no times, before a global that is known never to be undefined has been stored.
static bool can_load_early(Hoister *hoister, const Global *global) {
    if (!global->storage.is_initialized) return true;
    if (!hoister->is_stored_first)
        hoister->is_stored_first = find_globals_stored_first(hoister->scratch, hoister->program);
    return hoister->is_stored_first[global->index];
}

static bool is_safe_load(Hoister *hoister, const Instruction *load) {
    if (load->operation == OP_LOAD_GLOBAL) return can_load_early(hoister, load->global);
    Fact object = operand(load, 0)->fact;
    if (load->operation == OP_GET_ELEMENT) return object.kinds == KIND_ARRAY;
    if (load->operation == OP_LENGTH) return is_only(object, KIND_ARRAY | KIND_STRING | KINDS_BUFFER);
    if (load->field->class) return instance_test_fact(object, load->field->class).kinds == KIND_TRUE;
    return object.kinds == KIND_FUNCTION && object.sites && object.sites->count == 1;
}

static bool is_part_of_image(const Instruction *call) {
    bool is_fixed = call->native->effects == PURE && call->native->parameters[0] == N_IMAGE;
    return (is_fixed || call->native == &natives[NATIVE_image_buffer]) &&
           (operand(call, 0)->fact.kinds | KIND_PACKED_IMAGE) == KINDS_IMAGE;
}

static bool can_hoist(Hoister *hoister, const Instruction *instruction, const Loop *loop, const StorageSet *writes) {
    Operation operation = instruction->operation;
    if (!is_invariant(instruction, loop)) return false;
    if (operation == OP_CHECK_CLASS || operation == OP_CHECK_PRESENT) return is_first_visible_act(instruction, loop);
    // Inference would forget what detach() leaves behind.
    if (operation == OP_GET_ELEMENT && instruction->in_bounds &&
        !instruction->block->function->program->has_representations)
        return false;
    if (operation == OP_LOAD_FIELD || operation == OP_LOAD_GLOBAL || operation == OP_LENGTH ||
        operation == OP_GET_ELEMENT) {
        StorageSet reads = reads_of(instruction);
        return !sets_meet(&reads, writes) && is_safe_load(hoister, instruction);
    }
    if (is_conversion(operation)) return true;
    if (operation == OP_CALL_NATIVE && is_part_of_image(instruction)) {
        StorageSet reads = reads_of(instruction);
        return instruction->native->effects == PURE || !sets_meet(&reads, writes);
    }
    bool is_numeric = (is_arithmetic(operation) || is_bitwise(operation)) && is_only(instruction->fact, KINDS_NUMBER);
    bool is_on_numbers = operation == OP_CALL_NATIVE && instruction->native->result == N_DOUBLE;
    return (is_numeric || is_on_numbers) && effects_of(instruction) == PURE;
}

// What proved an index in bounds may be a test inside the loop, so the proof stays behind as a refinement.
static Instruction *detach(Instruction *instruction) {
    if (instruction->operation != OP_GET_ELEMENT || !instruction->in_bounds) {
        remove_instruction(instruction);
        return instruction;
    }
    Instruction *checked = new_instruction(instruction->block->function, OP_GET_ELEMENT, instruction->operands);
    checked->domain = instruction->domain;
    checked->origin = instruction->origin;
    checked->fact = instruction->fact;
    checked->fact.kinds |= KIND_UNDEFINED;
    rewrite_instruction(instruction, OP_REFINE, OPERANDS(checked));
    instruction->relation = (Relation){.test = OP_REFINE};
    return checked;
}

static void hoist_in_function(Hoister *hoister, Function *function) {
    Arena scratch = {0};
    const StorageSet *writes = find_loop_writes(&scratch, function);
    FOR_EACH (Block *, block, function->blocks) {
        if (!block->loop || !is_hot(block)) continue;
        FOR_EACH_INSTRUCTION (instruction, block)
            for (const Loop *loop = block->loop; loop && runs_every_iteration(instruction->block, loop) &&
                                                 can_hoist(hoister, instruction, loop, &writes[loop->header->id]);
                 loop = loop->parent) {
                Block *above = loop->header->dominator;
                if (above->successors.count > 1) break;  // the loop has several ways in, and writes may lie on them
                insert_instruction(above, above->last, instruction = detach(instruction));
            }
    }
    arena_release(&scratch);
    number_values(function);
}

void hoist_invariants(Program *program, const CompileOptions *options) {
    (void)options;
    summarize_effects(program);
    Arena scratch = {0};
    Hoister hoister = {&scratch, program, NULL};
    FOR_EACH (Function *, function, program->functions) hoist_in_function(&hoister, function);
    arena_release(&scratch);
}
