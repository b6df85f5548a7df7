// Ownership analysis of strings, as an optimistic fixpoint.
//
// A value *owns* its string if no other value or place refers to it, or if it is in flash, which the runtime never
// changes. The candidates are the phis and concatenations that feed the left side of a concatenation in a hot loop.
// Each is taken for an owner until an operand is found that does not hand its string over.
#include "compiler/passes/transform/appends.h"

#include "compiler/ir/graph.h"
#include "compiler/ir/operation.h"
#include "compiler/ir/tries.h"

// The search for another use gives up after this many blocks.
enum { BLOCK_LIMIT = 200, USE_LIMIT = 12 };

typedef struct Use {
    const Instruction *user;
    int index;
    const Instruction *place;  // the user, or for a phi the end of the block that the operand comes from
} Use;

typedef struct Candidate {
    Instruction *value;
    LIST(Use) uses;
    bool owns;
} Candidate;

typedef struct Ownership {
    Arena *scratch;
    Candidate **by_value;
    LIST(Candidate *) candidates;
    TryRegion **tries;
    int *visits;  // by block: the last search that passed it
    int search, blocks_left;
} Ownership;

static bool is_concatenation(const Instruction *value) {
    return value->operation == OP_CALL_NATIVE && value->native == &natives[NATIVE_string_concat];
}

static Candidate *candidate_of(const Ownership *ownership, Instruction *value) {
    value = underlying(value);
    return is_constant(value) ? NULL : ownership->by_value[value->id];
}

static void add_candidate(Ownership *ownership, Instruction *value) {
    value = underlying(value);
    if (!(is_concatenation(value) || value->operation == OP_PHI) || ownership->by_value[value->id]) return;
    Candidate *candidate = ownership->by_value[value->id] = NEW(ownership->scratch, Candidate);
    *candidate = (Candidate){.value = value, .owns = true};
    PUSH(ownership->scratch, ownership->candidates, candidate);
}

static bool grows_in_loop(const Instruction *concatenation) {
    const Instruction *left = underlying(operand(concatenation, 0));
    for (int steps = 0; steps < USE_LIMIT && is_concatenation(left); steps++) left = underlying(operand(left, 0));
    return left->operation == OP_PHI && left->block->loop;
}

static void find_candidates(Ownership *ownership, const Function *function) {
    FOR_EACH (Block *, block, function->blocks)
        FOR_EACH_INSTRUCTION (value, block)
            if (block->loop && is_hot(block) && is_concatenation(value) && grows_in_loop(value))
                add_candidate(ownership, value);
    for (int i = 0; i < ownership->candidates.count; i++) {
        const Instruction *value = ownership->candidates.items[i]->value;
        FOR_EACH (Instruction *, source, value->operands)
            if (value->operation == OP_PHI || source_index == 0) add_candidate(ownership, source);
    }
}

static void find_uses(Ownership *ownership, const Function *function) {
    FOR_EACH (Block *, block, function->blocks)
        FOR_EACH_INSTRUCTION (user, block)
            FOR_EACH (Instruction *, value, user->operands) {
                Candidate *candidate = user->operation == OP_REFINE ? NULL : candidate_of(ownership, value);
                if (!candidate) continue;
                const Instruction *place =
                    user->operation == OP_PHI ? block->predecessors.items[value_index]->last : user;
                PUSH(ownership->scratch, candidate->uses, (Use){user, value_index, place});
            }
}

// Whether the use keeps no reference to the string.
static bool only_reads(Use use) {
    Operation operation = use.user->operation;
    if (operation == OP_CALL_NATIVE)
        return use.user->native == &natives[NATIVE_string_char_at] ||
               use.user->native == &natives[NATIVE_string_index_of];
    return is_test(operation) || operation == OP_BRANCH || operation == OP_LENGTH || operation == OP_CHAR_CODE_AT ||
           operation == OP_ASSERT_FACT;
}

static bool leads_to(Ownership *ownership, const Block *from, const Block *goal, const Block *home);

static bool enters(Ownership *ownership, const Block *block, const Block *goal, const Block *home) {
    if (block == home || !dominates(home, block) || ownership->visits[block->id] == ownership->search) return false;
    ownership->visits[block->id] = ownership->search;
    return block == goal || ownership->blocks_left-- <= 0 || leads_to(ownership, block, goal, home);
}

// Whether there may be a way from one block to another that does not pass `home`, where the value is made anew.
static bool leads_to(Ownership *ownership, const Block *from, const Block *goal, const Block *home) {
    for (const TryRegion *region = ownership->tries[from->id]; region; region = region->outer)
        if (enters(ownership, region->handler, goal, home)) return true;
    FOR_EACH (Block *, next, from->successors)
        if (enters(ownership, next, goal, home)) return true;
    return false;
}

static bool may_follow(Ownership *ownership, Use first, Use second, const Block *home) {
    bool is_same = first.user == second.user && first.index == second.index;
    if (first.place->block == second.place->block && first.place->id <= second.place->id && !is_same) return true;
    ownership->search++;
    ownership->blocks_left = BLOCK_LIMIT;
    return leads_to(ownership, first.place->block, second.place->block, home);
}

// Whether that operand owns its string, and this use takes it over.
static bool hands_over(Ownership *ownership, const Instruction *user, int index) {
    const Candidate *source = candidate_of(ownership, operand(user, index));
    if (!source || !source->owns || source->uses.count > USE_LIMIT) return false;
    FOR_EACH (Use, taking, source->uses) {
        if (taking.user != user || taking.index != index) continue;
        FOR_EACH (Use, other, source->uses)
            if (may_follow(ownership, taking, other, source->value->block) ||
                (!only_reads(other) && may_follow(ownership, other, taking, source->value->block)))
                return false;
    }
    return true;
}

// A concatenation gives one operand itself only if the other is empty.
static bool has_constant_part(const Instruction *concatenation) {
    FOR_EACH (Instruction *, part, concatenation->operands)
        if (is_constant(part) && part->fact.text && part->fact.text->length) return true;
    return false;
}

static bool still_owns(Ownership *ownership, const Instruction *value) {
    if (value->operation != OP_PHI) return has_constant_part(value) || hands_over(ownership, value, 0);
    FOR_EACH (Instruction *, source, value->operands)
        if (!is_constant(source) && !hands_over(ownership, value, source_index)) return false;
    return true;
}

static void append_in_function(Arena *scratch, Function *function) {
    number_values(function);
    Ownership ownership = {.scratch = scratch, .by_value = NEW_ARRAY(scratch, Candidate *, function->value_count)};
    find_candidates(&ownership, function);
    if (!ownership.candidates.count) return;
    find_uses(&ownership, function);
    ownership.tries = find_try_regions(scratch, function);
    ownership.visits = NEW_ARRAY(scratch, int, function->blocks.count);
    LIST(Candidate *) work = {0};
    FOR_EACH (Candidate *, candidate, ownership.candidates) PUSH(scratch, work, candidate);
    while (work.count) {
        Candidate *candidate = POP(work);
        if (!candidate->owns || still_owns(&ownership, candidate->value)) continue;
        candidate->owns = false;
        FOR_EACH (Use, use, candidate->uses)
            if (ownership.by_value[use.user->id]) PUSH(scratch, work, ownership.by_value[use.user->id]);
    }
    FOR_EACH (Candidate *, candidate, ownership.candidates)
        if (is_concatenation(candidate->value) && hands_over(&ownership, candidate->value, 0))
            candidate->value->native = &natives[NATIVE_string_append];
}

void append_in_place(Program *program, const CompileOptions *options) {
    (void)options;
    FOR_EACH (Function *, function, program->functions) {
        Arena scratch = {0};
        if (function->blocks.count && function->hot_depth != NEVER_HOT) append_in_function(&scratch, function);
        arena_release(&scratch);
    }
}
