// The peephole's rules for one instruction or two neighbours, given what is live after them.
//
// No rule makes anything newly live outside the pair, so one liveness analysis serves a whole walk.
#include "thumb/asm/flow.h"
#include "thumb/shrink/likeness.h"
#include "thumb/shrink/live.h"
#include "thumb/shrink/passes.h"

typedef struct Window {
    Cpu cpu;
    ThumbInstruction *first, *second;  // neither is conditional, unless it is a branch
    unsigned live_between, live_after;
} Window;

static int size_of(const Window *window, const ThumbInstruction *instruction) {
    if (instruction->mnemonic == THUMB_LOAD_CONSTANT && instruction->rd <= 7)
        return likeness_of(window->cpu, instruction).size;
    return thumb_size(window->cpu, instruction);
}

// Puts one instruction in the place of both, if the processor has it and it is no longer than they were.
static bool replace_both(const Window *window, ThumbInstruction merged) {
    int size = size_of(window, &merged);
    if (!size || size > size_of(window, window->first) + size_of(window, window->second)) return false;
    window->first->mnemonic = THUMB_NOTHING;
    *window->second = merged;
    return true;
}

static bool is_dead(const Window *window, int number) { return !(window->live_after >> number & 1); }

// It writes rd, which is an ordinary register, and has no other effect that is relied on.
static bool only_computes(const ThumbInstruction *instruction) {
    ThumbMnemonic mnemonic = instruction->mnemonic;
    return (mnemonic_has(mnemonic, IS_PLAIN) || mnemonic == THUMB_LOAD_CONSTANT) && !instruction->is_needed &&
           instruction->rd < THUMB_SP && registers_written(instruction) == 1U << instruction->rd;
}

static bool remove_dead(const Window *window) {
    ThumbInstruction *first = window->first;
    if (defines_flags(first) && window->live_between & LIVE_FLAGS) return false;
    bool is_test = mnemonic_has(first->mnemonic, IS_COMPARING);
    if (!is_test && (!only_computes(first) || window->live_between >> first->rd & 1)) return false;
    first->mnemonic = THUMB_NOTHING;
    return true;
}

// ldr r2, [r4]; mov r0, r2  ->  ldr r0, [r4]
static bool compute_in_place(const Window *window) {
    ThumbInstruction merged = *window->first;
    const ThumbInstruction *move = window->second;
    if (!is_register_copy(move) || defines_flags(move) || !only_computes(move) || !only_computes(&merged) ||
        move->rm != merged.rd || !is_dead(window, merged.rd))
        return false;
    merged.rd = move->rd;
    return replace_both(window, merged);
}

// mov r2, r4; ldr r0, [r2]  ->  ldr r0, [r4]
static bool use_source(const Window *window) {
    const ThumbInstruction *move = window->first;
    ThumbInstruction merged = *window->second;
    if (!is_register_copy(move) || defines_flags(move) || !only_computes(move) || move->rm >= THUMB_SP) return false;
    bool is_store = mnemonic_has(merged.mnemonic, WRITES_MEMORY);
    if (!mnemonic_has(merged.mnemonic, IS_PLAIN) || merged.addressing != ADDRESS_OFFSET ||
        !(is_dead(window, move->rd) || registers_written(&merged) >> move->rd & 1))
        return false;
    uint8_t *sources[] = {&merged.rn, &merged.rm, &merged.ra, &merged.rd};
    bool writes_ra = mnemonic_has(merged.mnemonic, WRITES_RA);
    for (int i = 0; i < (is_store ? 4 : writes_ra ? 2 : 3); i++)
        if (*sources[i] == move->rd) *sources[i] = move->rm;
    return replace_both(window, merged);
}

static bool compares_with_zero(const ThumbInstruction *instruction) {
    return instruction->mnemonic == THUMB_CMP && instruction->has_immediate && !instruction->immediate;
}

// subs r0, #1; cmp r0, #0; bne  ->  subs r0, #1; bne
static bool reuse_flags(const Window *window) {
    ThumbInstruction setter = *window->first, *test = window->second;
    bool is_branch = test->mnemonic == THUMB_BRANCH_IF_ZERO || test->mnemonic == THUMB_BRANCH_IF_NOT_ZERO;
    if (!(is_branch || compares_with_zero(test)) || window->live_after & LIVE_CARRY_AND_OVERFLOW) return false;
    setter.flags = FLAGS_SET;
    if (!only_computes(&setter) || setter.rd != test->rn || thumb_size(window->cpu, &setter) == 0 ||
        thumb_size(window->cpu, &setter) > size_of(window, window->first))
        return false;
    *window->first = setter;
    ThumbCondition condition = test->mnemonic == THUMB_BRANCH_IF_ZERO ? CONDITION_EQ : CONDITION_NE;
    *test = (ThumbInstruction){is_branch ? THUMB_BRANCH : THUMB_NOTHING, .condition = condition, .label = test->label,
                               .note = test->note};
    return true;
}

// cmp r0, #0; beq  ->  cbz r0
static bool branch_on_zero(const Window *window) {
    ThumbInstruction *branch = window->second;
    if (window->cpu == CPU_CORTEX_M0 || !compares_with_zero(window->first) || branch->mnemonic != THUMB_BRANCH ||
        (branch->condition != CONDITION_EQ && branch->condition != CONDITION_NE) || window->live_after & LIVE_FLAGS)
        return false;
    *branch = (ThumbInstruction){branch->condition == CONDITION_EQ ? THUMB_BRANCH_IF_ZERO : THUMB_BRANCH_IF_NOT_ZERO,
                                 .rn = window->first->rn, .label = branch->label, .note = branch->note};
    window->first->mnemonic = THUMB_NOTHING;
    return true;
}

static bool is_word_transfer(const ThumbInstruction *instruction) {
    return (instruction->mnemonic == THUMB_LDR || instruction->mnemonic == THUMB_STR) && instruction->has_immediate &&
           instruction->addressing == ADDRESS_OFFSET && instruction->rd < THUMB_SP;
}

// Neighbouring words go by one ldm or stm if the base can be spared. In a loop an ldrd or strd will do as well; it
// saves no bytes, and would hide repeats from the outliner.
static bool pair_transfers(const Window *window) {
    const ThumbInstruction *first = window->first, *second = window->second;
    if (!is_word_transfer(first) || !is_word_transfer(second) || first->mnemonic != second->mnemonic ||
        first->rn != second->rn)
        return false;
    const ThumbInstruction *low = first->immediate < second->immediate ? first : second,
                           *high = low == first ? second : first;
    bool loads = first->mnemonic == THUMB_LDR, replaces_base = loads && second->rd == second->rn;
    if (high->immediate - low->immediate != 4 || (loads && first->rd == first->rn)) return false;
    ThumbInstruction list = {loads ? THUMB_LDM : THUMB_STM, .rn = low->rn,
                             .registers = (uint16_t)(1 << low->rd | 1 << high->rd),
                             .addressing = replaces_base ? ADDRESS_OFFSET : ADDRESS_POST_INDEXED, .note = first->note};
    if (!low->immediate && low->rd < high->rd && low->rn < THUMB_SP && (replaces_base || is_dead(window, low->rn)) &&
        thumb_size(window->cpu, &list) == 2)
        return replace_both(window, list);
    ThumbInstruction pair = {loads ? THUMB_LDRD : THUMB_STRD,
                             low->rd,
                             low->rn,
                             .ra = high->rd,
                             IMMEDIATE(low->immediate),
                             .note = first->note};
    bool is_shorter = size_of(window, first) + size_of(window, second) > 4;
    return (is_shorter || first->note.in_loop) && replace_both(window, pair);
}

static bool (*const rules[])(const Window *) = {remove_dead, compute_in_place, use_source,
                                                reuse_flags, branch_on_zero,   pair_transfers};

bool apply_peephole_rules(const RoutinePass *pass) {
    ThumbInstruction *code = pass->routine->instructions.items;
    const unsigned *live = find_live_after(pass->scratch, pass->routine);
    bool changed = false;
    for (int i = 0; i + 1 < pass->routine->instructions.count; i++) {
        Window window = {pass->cpu, &code[i], &code[i + 1], live[i], live[i + 1]};
        if (!code[i].mnemonic || code[i].condition || (code[i + 1].condition && code[i + 1].mnemonic != THUMB_BRANCH))
            continue;
        int rule = 0;
        while (rule < COUNT(rules) && !rules[rule](&window)) rule++;
        changed |= rule < COUNT(rules);
    }
    drop_nothings(pass->routine);
    return changed;
}
