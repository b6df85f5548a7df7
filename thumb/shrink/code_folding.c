// Identical code folding: of routines that assemble alike, one is kept and the others' symbols take its addresses.
//
// Routines that call folded ones may become alike in turn, so it repeats. Each kept instruction remembers its twins,
// from which a trace tells which function was meant. Closures stay apart, because they are objects, not addresses.
#include "thumb/asm/flow.h"
#include "thumb/shrink/likeness.h"
#include "thumb/shrink/passes.h"

// In place of a symbol, so that two routines which each call themselves are alike.
static const uint32_t ITSELF = UINT32_MAX;

typedef struct Candidate {
    ThumbRoutine *routine;
    Likeness *likenesses;  // with places in the routine for its labels
    uint64_t hash;
} Candidate;

typedef struct Folder {
    Assembly *assembly;
    Arena *scratch;
    LIST(Candidate) candidates;
} Folder;

static Candidate make_candidate(Folder *folder, ThumbRoutine *routine) {
    const int *labels = find_labels(folder->scratch, routine);
    Candidate candidate = {routine, list_likenesses(folder->scratch, folder->assembly->cpu, routine), 0};
    for (int i = 0; i < routine->instructions.count; i++) {
        const ThumbInstruction *instruction = &routine->instructions.items[i];
        ThumbMnemonic mnemonic = instruction->mnemonic;
        if (mnemonic == THUMB_LABEL || mnemonic == THUMB_LOAD_LABEL || is_label_branch(instruction))
            candidate.likenesses[i].value = (uint32_t)labels[instruction->label];
    }
    return candidate;
}

static void hash_candidate(Candidate *candidate) {
    const ThumbRoutine *routine = candidate->routine;
    candidate->hash = 0;
    for (int i = 0; i < routine->instructions.count; i++) {
        LinkSymbol *symbol = routine->instructions.items[i].symbol;
        if (symbol) {
            symbol = survivor_of(symbol);
            candidate->likenesses[i].symbol = symbol == routine->symbol ? ITSELF : (uint32_t)symbol->id + 1;
        }
        candidate->hash = hash_likeness(candidate->hash, candidate->likenesses[i]);
    }
}

static bool have_same_cases(const Folder *folder, const ThumbRoutine *a, const ThumbRoutine *b, int index) {
    const int *labels_a = find_labels(folder->scratch, a), *labels_b = find_labels(folder->scratch, b);
    FOR_EACH (int, label, *a->instructions.items[index].targets)
        if (labels_a[label] != labels_b[b->instructions.items[index].targets->items[label_index]]) return false;
    return true;
}

static bool are_identical(const Folder *folder, const Candidate *a, const Candidate *b) {
    if (a->routine->instructions.count != b->routine->instructions.count) return false;
    for (int i = 0; i < a->routine->instructions.count; i++) {
        if (!are_alike(a->likenesses[i], b->likenesses[i])) return false;
        if (a->routine->instructions.items[i].mnemonic == THUMB_JUMP_TABLE &&
            !have_same_cases(folder, a->routine, b->routine, i))
            return false;
    }
    return true;
}

static void add_twin(Arena *arena, ThumbNote *note, FoldedTwin twin) {
    twin.next = note->twins;
    note->twins = arena_copy(arena, &twin, sizeof twin);
}

static void fold(Arena *arena, ThumbRoutine *dropped, ThumbRoutine *kept) {
    dropped->symbol->folded_into = kept->symbol;
    for (int i = 0; i < kept->instructions.count; i++) {
        ThumbInstruction *instruction = &kept->instructions.items[i], *twin = &dropped->instructions.items[i];
        absorb_instruction(instruction, twin);
        add_twin(arena, &instruction->note, (FoldedTwin){dropped, twin, NULL});
        for (const FoldedTwin *older = twin->note.twins; older; older = older->next)
            add_twin(arena, &instruction->note, *older);
    }
}

// A routine that only jumps on is the routine that it jumps to.
static bool fold_mere_jump(ThumbRoutine *routine) {
    if (routine->instructions.count != 1 || routine->instructions.items[0].mnemonic != THUMB_TAIL_JUMP) return false;
    LinkSymbol *target = survivor_of(routine->instructions.items[0].symbol);
    if (!target->routine || target == routine->symbol) return false;
    routine->symbol->folded_into = target;
    return true;
}

static bool fold_round(Folder *folder) {
    Table by_hash = {0};
    int kept = 0, count = folder->candidates.count;
    for (int i = 0; i < count; i++) {
        Candidate *candidate = &folder->candidates.items[kept];
        *candidate = folder->candidates.items[i];
        if (fold_mere_jump(candidate->routine)) continue;
        hash_candidate(candidate);
        const Candidate *earlier = table_find(&by_hash, candidate->hash);
        if (earlier && are_identical(folder, earlier, candidate)) {
            fold(folder->assembly->arena, candidate->routine, earlier->routine);
            continue;
        }
        table_insert(folder->scratch, &by_hash, candidate->hash, candidate);
        kept++;
    }
    folder->candidates.count = kept;
    return kept < count;
}

// Each round folds one more level of callers, and costs a walk of all the code.
enum { ROUND_LIMIT = 8 };

void fold_identical_code(Assembly *assembly) {
    Arena scratch = {0};
    Folder folder = {assembly, &scratch, .candidates = {0}};
    FOR_EACH (ThumbRoutine *, routine, assembly->routines)
        PUSH(&scratch, folder.candidates, make_candidate(&folder, routine));
    for (int round = 0; round < ROUND_LIMIT && fold_round(&folder);) round++;
    assembly->routines.count = folder.candidates.count;
    FOR_EACH (Candidate, candidate, folder.candidates) assembly->routines.items[candidate_index] = candidate.routine;
    arena_release(&scratch);
}
