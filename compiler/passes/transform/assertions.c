// Inserts the checks of --assert-facts.
//
// A fact that holds by the operation alone, as that a comparison gives a boolean, is not worth its flash.
#include "compiler/passes/transform/assertions.h"

#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/graph.h"
#include "compiler/ir/operation.h"
#include "compiler/passes/infer/lattice.h"

typedef struct Asserter {
    Arena *scratch;
    Table facts;  // by hash; equal facts share one description in flash
} Asserter;

static void build_assertion(Asserter *asserter, Builder *builder, Instruction *value, Fact fact) {
    uint64_t hash = hash_word(hash_word(fact.kinds, (uintptr_t)fact.text), (uintptr_t)fact.sites);
    hash = hash_word(hash, pair_key((uint32_t)wrap_to_int32(fact.low), (uint32_t)wrap_to_int32(fact.high)));
    Fact *shared = table_find(&asserter->facts, hash);
    if (!shared || !are_same_facts(*shared, fact))
        table_insert(asserter->scratch, &asserter->facts, hash,
                     shared = arena_copy(builder->program->arena, &fact, sizeof fact));
    build_operation(builder, OP_ASSERT_FACT, OPERANDS(value))->asserted = shared;
}

static void assert_in_bounds(Asserter *asserter, Instruction *access) {
    Builder builder = builder_before(access);
    Instruction *length = build_operation(&builder, OP_LENGTH, OPERANDS(operand(access, 0)));
    Instruction *is_below = build_operation(&builder, OP_LESS, OPERANDS(operand(access, 1), length));
    build_assertion(asserter, &builder, is_below, fact_of_kinds(KIND_TRUE));
}

static bool is_worth_asserting(const Instruction *value) {
    Operation operation = value->operation;
    if (!has_result(value) || family_of(operation) == FAMILY_ALLOCATION) return false;
    return operation == OP_REFINE || !are_same_facts(value->fact, general_fact(value));
}

// Nothing may come between the phis, parameters and receiver at the start of a block.
static Instruction *first_free_place(Instruction *value) {
    Instruction *next = value->next;
    while (next->operation == OP_PHI || next->operation == OP_PARAMETER || next->operation == OP_RECEIVER)
        next = next->next;
    return next;
}

void insert_assertions(Program *program, const CompileOptions *options) {
    if (!options->assert_facts) return;
    Arena scratch = {0};
    Asserter asserter = {.scratch = &scratch};
    FOR_EACH (Function *, function, program->functions) {
        const int *uses = count_uses(&scratch, function);
        int value_count = function->value_count;
        FOR_EACH (Block *, block, function->blocks)
            FOR_EACH_INSTRUCTION (value, block) {
                if (payload_of(value->operation) == PAYLOAD_BOUNDS && value->in_bounds)
                    assert_in_bounds(&asserter, value);
                if (value->id >= value_count || !uses[value->id] || !is_worth_asserting(value)) continue;
                Builder builder = builder_before(first_free_place(value));
                builder.origin = value->origin;
                build_assertion(&asserter, &builder, value, value->fact);
            }
    }
    arena_release(&scratch);
}
