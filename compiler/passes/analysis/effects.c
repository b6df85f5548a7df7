// Side-effect summaries, as a fixpoint over the call graph. What is written is kept as a hashed set of bits.
//
// Summaries start empty and grow, callees first, until a sweep changes none.
#include "compiler/passes/analysis/effects.h"

#include <string.h>

#include "compiler/ir/calls.h"
#include "compiler/ir/graph.h"
#include "compiler/ir/operation.h"

// The first words of a set each stand for one aspect of containers, with a bit for a group of sites.
typedef enum Aspect { ASPECT_ITEMS, ASPECT_GROWTH, ASPECT_SHRINKING, ASPECT_COUNT } Aspect;

enum { BYTES_BIT = 63, STORAGE_BITS = 8 * sizeof(StorageSet) - 64 * ASPECT_COUNT };

static uint64_t site_bits(Fact fact) {
    uint64_t bits = may_be(fact, KINDS_BUFFER | KIND_IMAGE) ? 1ULL << BYTES_BIT : 0;
    if (!may_be(fact, KIND_ARRAY | KIND_MAP)) return bits;
    if (!fact.sites) return UINT64_MAX;
    for (int i = 0; i < fact.sites->count; i++)
        if (fact.sites->sites[i]->allocation) bits |= 1ULL << fact.sites->sites[i]->id % BYTES_BIT;
    return bits;
}

static StorageSet set_of_storage(const Storage *storage) {
    StorageSet set = {0};
    int bit = storage->id % STORAGE_BITS;
    set.words[ASPECT_COUNT + bit / 64] = 1ULL << bit % 64;
    return set;
}

bool sets_meet(const StorageSet *first, const StorageSet *second) {
    uint64_t common = 0;
    for (int i = 0; i < COUNT(first->words); i++) common |= first->words[i] & second->words[i];
    return common != 0;
}

bool add_to_set(StorageSet *set, const StorageSet *more) {
    uint64_t added = 0;
    for (int i = 0; i < COUNT(set->words); i++) {
        added |= more->words[i] & ~set->words[i];
        set->words[i] |= more->words[i];
    }
    return added != 0;
}

StorageSet shrinking_of(Fact arrays) {
    return (StorageSet){.words[ASPECT_SHRINKING] = site_bits(fact_within(arrays, KIND_ARRAY))};
}

StorageSet resizing_of(Fact arrays) {
    StorageSet set = shrinking_of(arrays);
    set.words[ASPECT_GROWTH] = set.words[ASPECT_SHRINKING];
    return set;
}

StorageSet reads_of(const Instruction *instruction) {
    if (storage_of(instruction)) return set_of_storage(storage_of(instruction));
    Fact container = operand(instruction, 0)->fact;
    if (instruction->operation != OP_LENGTH) return (StorageSet){.words[ASPECT_ITEMS] = site_bits(container)};
    return resizing_of(container);
}

StorageSet writes_of(const Instruction *instruction) {
    StorageSet set = {0};
    Effects effects = effects_of(instruction);
    if (!(effects & (WRITES_FIELDS | WRITES_ITEMS)) || instruction->operation == OP_STORE_LOCAL) return set;
    if (storage_of(instruction)) return set_of_storage(storage_of(instruction));
    if (has_known_callees(instruction)) {
        for (int i = 0; i < callee_count(instruction); i++) add_to_set(&set, &callee_at(instruction, i)->writes);
        return set;
    }
    if (effects & WRITES_FIELDS) {
        memset(&set, 0xff, sizeof set);
        return set;
    }
    bool is_native = instruction->operation == OP_CALL_NATIVE;
    uint64_t first = instruction->operands.count ? site_bits(operand(instruction, 0)->fact) : 0;
    set.words[ASPECT_ITEMS] = first | (is_native ? 1ULL << BYTES_BIT : 0);
    if (effects & RESIZES) set.words[ASPECT_GROWTH] = first;
    if (effects & RESIZES && is_native && may_shrink_array(instruction->native)) set.words[ASPECT_SHRINKING] = first;
    return set;
}

// A call that may never end must not be removed, any more than one that may panic.
static bool summarize(Function *function, const int *ranks) {
    Effects effects = function->effects;
    bool grew = false;
    FOR_EACH (Block *, block, function->blocks) {
        if (block->loop) effects |= PANICS;
        FOR_EACH_INSTRUCTION (instruction, block) {
            Effects own = effects_of(instruction);
            effects |= own & RUNS_CODE;
            for (int i = 0; has_known_callees(instruction) && i < callee_count(instruction); i++)
                if (ranks[callee_at(instruction, i)->index] >= ranks[function->index]) effects |= PANICS;
            if (!(own & (WRITES_FIELDS | WRITES_ITEMS))) continue;
            StorageSet writes = writes_of(instruction);
            grew |= add_to_set(&function->writes, &writes);
        }
    }
    grew |= effects != function->effects;
    function->effects = effects;
    return grew;
}

void summarize_effects(Program *program) {
    Arena scratch = {0};
    FunctionList order = callees_first(&scratch, program);
    int *ranks = NEW_ARRAY(&scratch, int, program->functions.count);
    FunctionList *callers = NEW_ARRAY(&scratch, FunctionList, program->functions.count);
    bool *is_settled = NEW_ARRAY(&scratch, bool, program->functions.count);
    FOR_EACH (Function *, function, program->functions) {
        function->effects = function->blocks.count ? PURE : PANICS;
        function->writes = (StorageSet){0};
    }
    FOR_EACH (Function *, function, order) {
        ranks[function->index] = function_index;
        FunctionList callees = known_callees(&scratch, function);
        FOR_EACH (Function *, callee, callees) PUSH(&scratch, callers[callee->index], function);
    }
    for (bool is_done = false; !is_done;) {
        is_done = true;
        FOR_EACH (Function *, function, order) {
            if (is_settled[function->index]) continue;
            is_settled[function->index] = true;
            if (!summarize(function, ranks)) continue;
            FOR_EACH (Function *, caller, callers[function->index]) is_settled[caller->index] = is_done = false;
        }
    }
    arena_release(&scratch);
}
