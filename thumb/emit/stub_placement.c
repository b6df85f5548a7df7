// Jump threading and the placement of stubs. A stub of hot code goes in the nearest gap, where the main line does not
// fall through.
//
// Selection ends every block with a jump, and coalescing empties many; this is where those jumps go away.
#include "thumb/emit/stub_placement.h"

#include <limits.h>

#include "thumb/asm/flow.h"

typedef struct Placer {
    Arena *scratch;
    ThumbInstructions code;
    StubList stubs;
    int label_count;
    int *positions;  // by label; -1 for a stub's
} Placer;

static void find_positions(Placer *placer) {
    for (int label = 0; label <= placer->label_count; label++) placer->positions[label] = -1;
    for (int i = 0; i < placer->code.count; i++)
        if (placer->code.items[i].mnemonic == THUMB_LABEL) placer->positions[placer->code.items[i].label] = i;
}

static bool is_jump(const ThumbInstruction *instruction) {
    return instruction->mnemonic == THUMB_BRANCH && !instruction->condition;
}

static int past_labels(ThumbInstructions code, int index) {
    while (index < code.count &&
           (code.items[index].mnemonic == THUMB_LABEL || code.items[index].mnemonic == THUMB_NOTHING))
        index++;
    return index;
}

// The limit ends the walk round an empty loop.
static int final_label(const Placer *placer, int label) {
    enum { HOP_LIMIT = 8 };
    for (int hops = 0; hops < HOP_LIMIT && placer->positions[label] >= 0; hops++) {
        int next = past_labels(placer->code, placer->positions[label]);
        if (next == placer->code.count || !is_jump(&placer->code.items[next])) break;
        label = placer->code.items[next].label;
    }
    return label;
}

static void count_references(ThumbInstructions code, int *references) {
    for (const ThumbInstruction *at = code.items; at < code.items + code.count; at++) {
        if (is_label_branch(at)) references[at->label]++;
        for (int i = 0; at->targets && i < at->targets->count; i++) references[at->targets->items[i]]++;
    }
}

static void thread_jumps(Placer *placer) {
    find_positions(placer);
    for (ThumbInstruction *at = placer->code.items; at < placer->code.items + placer->code.count; at++)
        if (is_label_branch(at)) at->label = final_label(placer, at->label);
}

static void remove_unreached(Placer *placer) {
    int *references = NEW_ARRAY(placer->scratch, int, placer->label_count + 1);
    count_references(placer->code, references);
    FOR_EACH (Stub, stub, placer->stubs) references[stub.resume]++;
    int kept = 0;
    bool is_reached = true;
    FOR_EACH (ThumbInstruction, instruction, placer->code) {
        bool is_label = instruction.mnemonic == THUMB_LABEL;
        is_reached |= is_label && references[instruction.label];
        if (!is_reached || (is_label && !references[instruction.label]) || !instruction.mnemonic) continue;
        placer->code.items[kept++] = instruction;
        is_reached = !ends_flow(&instruction);
    }
    placer->code.count = kept;
}

static bool is_label_next(ThumbInstructions code, int index, int label) {
    for (int end = past_labels(code, index); index < end; index++)
        if (code.items[index].mnemonic == THUMB_LABEL && code.items[index].label == label) return true;
    return false;
}

static void invert(ThumbInstruction *jump, int label) {
    jump->label = label;
    if (jump->mnemonic == THUMB_BRANCH)
        jump->condition = opposite_condition(jump->condition);
    else
        jump->mnemonic = jump->mnemonic == THUMB_BRANCH_IF_ZERO ? THUMB_BRANCH_IF_NOT_ZERO : THUMB_BRANCH_IF_ZERO;
}

static void fall_through(ThumbInstructions code) {
    for (int i = code.count - 1; i >= 0; i--) {
        ThumbInstruction *at = &code.items[i];
        if (!is_label_branch(at)) continue;
        if (is_label_next(code, i + 1, at->label)) {
            at->mnemonic = THUMB_NOTHING;
        } else if (!is_jump(at) && is_jump(at + 1) && is_label_next(code, i + 2, at->label)) {
            invert(at, at[1].label);
            at[1].mnemonic = THUMB_NOTHING;
        }
    }
}

// For each position, the nearest one before which the main line never falls.
static int *find_gaps(const Placer *placer) {
    ThumbInstructions code = placer->code;
    int *gaps = NEW_ARRAY(placer->scratch, int, code.count + 1);
    int gap = INT_MIN / 2;
    for (int i = 0; i <= code.count; i++) gaps[i] = gap = i && ends_flow(&code.items[i - 1]) ? i : gap;
    gap = code.count;
    for (int i = code.count; i >= 0; i--) {
        if (gaps[i] == i) gap = i;
        if (gap - i <= i - gaps[i]) gaps[i] = gap;
    }
    return gaps;
}

// A stub goes in line, behind a jump, if it is cold or if no gap is within a short branch's reach.
static ThumbInstructions with_stubs(Placer *placer, Cpu cpu) {
    int reach = cpu == CPU_CORTEX_M0 ? 100 : INT_MAX;  // in instructions, nearly all of two bytes
    find_positions(placer);
    const int *gaps = find_gaps(placer);
    ThumbInstructions *before = NEW_ARRAY(placer->scratch, ThumbInstructions, placer->code.count + 1);
    FOR_EACH (Stub, stub, placer->stubs) {
        int home = placer->positions[stub.resume];
        int at = gaps[home];
        if (!stub.is_hot || MAX(at - home, home - at) + before[at].count > reach) {
            at = home;
            ThumbInstruction over = {THUMB_BRANCH, .label = stub.resume, .note = stub.code.items[0].note};
            PUSH(placer->scratch, before[at], over);
        }
        FOR_EACH (ThumbInstruction, instruction, stub.code) PUSH(placer->scratch, before[at], instruction);
    }
    ThumbInstructions all = {0};
    for (int i = 0; i <= placer->code.count; i++) {
        FOR_EACH (ThumbInstruction, instruction, before[i]) PUSH(placer->scratch, all, instruction);
        if (i < placer->code.count) PUSH(placer->scratch, all, placer->code.items[i]);
    }
    return all;
}

static void tidy(Placer *placer) {
    thread_jumps(placer);
    remove_unreached(placer);
    fall_through(placer->code);
    remove_unreached(placer);
}

void place_stubs(Arena *scratch, Assembly *assembly, ThumbRoutine *routine, ThumbInstructions code, StubList stubs) {
    Placer placer = {scratch, code, stubs, routine->label_count, NEW_ARRAY(scratch, int, routine->label_count + 1)};
    tidy(&placer);
    if (stubs.count) {
        placer.code = with_stubs(&placer, assembly->cpu);
        placer.stubs.count = 0;
        tidy(&placer);
    }
    FOR_EACH (ThumbInstruction, instruction, placer.code) append_instruction(assembly, routine, instruction);
}
