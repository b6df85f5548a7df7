// The effects of instructions, and the liveness of lr.
#include "thumb/asm/flow.h"

enum { LR = 1 << THUMB_LR, SP = 1 << THUMB_SP, PC = 1 << THUMB_PC };

// The shapes that many rows share.
enum {
    UNARY = IS_PLAIN | WRITES_RD | READS_RM,
    BINARY = UNARY | READS_RN,
    COMPARING = IS_PLAIN | IS_COMPARING | READS_RN | READS_RM,
};

static const unsigned mnemonic_traits[THUMB_MNEMONIC_COUNT] = {
#define MNEMONIC(enumerator, traits) [enumerator] = (traits),
#include "thumb/asm/mnemonics.def"
#undef MNEMONIC
};

bool mnemonic_has(ThumbMnemonic mnemonic, unsigned traits) { return mnemonic_traits[mnemonic] & traits; }

static unsigned stack_use(const ThumbInstruction *instruction) {
    return instruction->mnemonic == THUMB_PUSH || instruction->mnemonic == THUMB_POP ? SP : 0;
}

unsigned registers_read(const ThumbInstruction *instruction) {
    unsigned uses = mnemonic_traits[instruction->mnemonic], mask = stack_use(instruction);
    if (uses & READS_RD) mask |= 1U << instruction->rd;
    if (uses & READS_RN) mask |= 1U << instruction->rn;
    if (uses & READS_RM && !instruction->has_immediate) mask |= 1U << instruction->rm;
    if (uses & READS_RA) mask |= 1U << instruction->ra;
    if (uses & READS_LIST) mask |= instruction->registers;
    if (instruction->mnemonic == THUMB_TAIL_JUMP) mask |= LR;
    return mask;
}

unsigned registers_written(const ThumbInstruction *instruction) {
    unsigned uses = mnemonic_traits[instruction->mnemonic], mask = stack_use(instruction);
    if (uses & WRITES_RD) mask |= 1U << instruction->rd;
    if (uses & WRITES_RA) mask |= 1U << instruction->ra;
    if (uses & WRITES_LIST) mask |= instruction->registers;
    if (instruction->addressing != ADDRESS_OFFSET) mask |= 1U << instruction->rn;
    if (is_thumb_call(instruction)) mask |= LR;
    return mask;
}

bool is_label_branch(const ThumbInstruction *instruction) { return mnemonic_has(instruction->mnemonic, GOES_TO_LABEL); }

bool is_thumb_call(const ThumbInstruction *instruction) {
    return instruction->mnemonic == THUMB_CALL || instruction->mnemonic == THUMB_BLX;
}

bool may_leave(const ThumbInstruction *instruction) {
    ThumbMnemonic mnemonic = instruction->mnemonic;
    return is_label_branch(instruction) || mnemonic == THUMB_TAIL_JUMP || mnemonic == THUMB_JUMP_TABLE ||
           mnemonic == THUMB_BX || instruction->never_returns || registers_written(instruction) & PC;
}

bool ends_flow(const ThumbInstruction *instruction) {
    return !instruction->condition && instruction->mnemonic != THUMB_BRANCH_IF_ZERO &&
           instruction->mnemonic != THUMB_BRANCH_IF_NOT_ZERO && may_leave(instruction);
}

bool is_register_copy(const ThumbInstruction *instruction) {
    return instruction->mnemonic == THUMB_MOV && !instruction->has_immediate && !instruction->shift_amount;
}

bool defines_flags(const ThumbInstruction *instruction) {
    return instruction->flags == FLAGS_SET || mnemonic_has(instruction->mnemonic, IS_COMPARING);
}

void invert_branch(ThumbInstruction *branch) {
    if (branch->mnemonic == THUMB_BRANCH)
        branch->condition = opposite_condition(branch->condition);
    else
        branch->mnemonic = branch->mnemonic == THUMB_BRANCH_IF_ZERO ? THUMB_BRANCH_IF_NOT_ZERO : THUMB_BRANCH_IF_ZERO;
}

int *find_labels(Arena *arena, const ThumbRoutine *routine) {
    int *places = NEW_ARRAY(arena, int, routine->label_count + 1);
    for (int label = 0; label <= routine->label_count; label++) places[label] = -1;
    for (int i = 0; i < routine->instructions.count; i++) {
        const ThumbInstruction *instruction = &routine->instructions.items[i];
        if (instruction->mnemonic != THUMB_LABEL) continue;
        if (instruction->label < 1 || instruction->label > routine->label_count || places[instruction->label] >= 0)
            BUG("%s places label %d wrongly", routine->symbol->name, instruction->label);
        places[instruction->label] = i;
    }
    return places;
}

int *count_label_uses(Arena *arena, const ThumbRoutine *routine) {
    int *uses = NEW_ARRAY(arena, int, routine->label_count + 1);
    for (int i = 0; i < routine->instructions.count; i++) {
        const ThumbInstruction *instruction = &routine->instructions.items[i];
        if (is_label_branch(instruction) || instruction->mnemonic == THUMB_LOAD_LABEL) uses[instruction->label]++;
        if (instruction->mnemonic == THUMB_JUMP_TABLE)
            FOR_EACH (int, label, *instruction->targets) uses[label]++;
    }
    return uses;
}

void list_successors(Arena *arena, const ThumbRoutine *routine, const int *labels, int index, IntList *next) {
    const ThumbInstruction *instruction = &routine->instructions.items[index];
    if (!ends_flow(instruction) && index + 1 < routine->instructions.count) PUSH(arena, *next, index + 1);
    if (is_label_branch(instruction)) PUSH(arena, *next, labels[instruction->label]);
    if (instruction->mnemonic == THUMB_JUMP_TABLE)
        FOR_EACH (int, label, *instruction->targets) PUSH(arena, *next, labels[label]);
}

static bool replaces_lr(const ThumbInstruction *instruction) {
    return !instruction->condition && registers_written(instruction) & LR;
}

// A trace needs lr wherever it holds the only copy of the return address, even on a path that never returns.
static void mark_unsaved_lr(Arena *arena, const ThumbRoutine *routine, const int *labels, bool *live) {
    bool *seen = NEW_ARRAY(arena, bool, routine->instructions.count);
    IntList work = {0};
    if (routine->instructions.count) PUSH(arena, work, 0);
    while (work.count) {
        int index = POP(work);
        if (seen[index]) continue;
        seen[index] = live[index] = true;
        const ThumbInstruction *instruction = &routine->instructions.items[index];
        bool saves_lr = instruction->mnemonic == THUMB_PUSH && instruction->registers & LR;
        if (!saves_lr && !replaces_lr(instruction)) list_successors(arena, routine, labels, index, &work);
    }
}

bool *find_live_lr(Arena *arena, const ThumbRoutine *routine) {
    const int *labels = find_labels(arena, routine);
    bool *live = NEW_ARRAY(arena, bool, routine->instructions.count);
    IntList next = {0};
    for (bool grew = true; grew;) {
        grew = false;
        for (int i = routine->instructions.count - 1; i >= 0; i--) {
            const ThumbInstruction *instruction = &routine->instructions.items[i];
            if (live[i]) continue;
            live[i] = registers_read(instruction) & LR;
            next.count = 0;
            if (!replaces_lr(instruction)) list_successors(arena, routine, labels, i, &next);
            FOR_EACH (int, successor, next) {
                if (successor < 0) BUG("%s branches to a label that it never places", routine->symbol->name);
                live[i] |= live[successor];
            }
            grew |= live[i] && instruction->mnemonic == THUMB_LABEL;
        }
    }
    mark_unsaved_lr(arena, routine, labels, live);
    return live;
}
