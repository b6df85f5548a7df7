// Jump threading and the placement of stubs. A stub of hot code goes in the nearest gap, where the main line does not
// fall through.
//
// Selection ends every block with a jump, and coalescing empties many; this is where those jumps go away.
#include "thumb/emit/stub_placement.h"

#include <limits.h>

#include "thumb/asm/flow.h"

typedef struct Arranger {
    Arena *scratch;
    ThumbInstructions code;
    StubList stubs;
    int label_count;
    int *positions;  // by label; -1 for a stub's
} Arranger;

static void find_positions(Arranger *arranger) {
    for (int label = 0; label <= arranger->label_count; label++) arranger->positions[label] = -1;
    for (int i = 0; i < arranger->code.count; i++)
        if (arranger->code.items[i].mnemonic == THUMB_LABEL) arranger->positions[arranger->code.items[i].label] = i;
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
static int final_label(const Arranger *arranger, int label) {
    enum { HOP_LIMIT = 8 };
    for (int hops = 0; hops < HOP_LIMIT && arranger->positions[label] >= 0; hops++) {
        int next = past_labels(arranger->code, arranger->positions[label]);
        if (next == arranger->code.count || !is_jump(&arranger->code.items[next])) break;
        label = arranger->code.items[next].label;
    }
    return label;
}

static void count_references(ThumbInstructions code, int *references) {
    for (const ThumbInstruction *at = code.items; at < code.items + code.count; at++) {
        if (is_label_branch(at)) references[at->label]++;
        for (int i = 0; at->targets && i < at->targets->count; i++) references[at->targets->items[i]]++;
    }
}

static void thread_jumps(Arranger *arranger) {
    find_positions(arranger);
    for (ThumbInstruction *at = arranger->code.items; at < arranger->code.items + arranger->code.count; at++)
        if (is_label_branch(at)) at->label = final_label(arranger, at->label);
}

static void remove_unreached(Arranger *arranger) {
    int *references = NEW_ARRAY(arranger->scratch, int, arranger->label_count + 1);
    count_references(arranger->code, references);
    FOR_EACH (Stub, stub, arranger->stubs) references[stub.resume]++;
    int kept = 0;
    bool is_reached = true;
    FOR_EACH (ThumbInstruction, instruction, arranger->code) {
        bool is_label = instruction.mnemonic == THUMB_LABEL;
        is_reached |= is_label && references[instruction.label];
        if (!is_reached || (is_label && !references[instruction.label]) || !instruction.mnemonic) continue;
        arranger->code.items[kept++] = instruction;
        is_reached = !ends_flow(&instruction);
    }
    arranger->code.count = kept;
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
static int *find_gaps(const Arranger *arranger) {
    ThumbInstructions code = arranger->code;
    int *gaps = NEW_ARRAY(arranger->scratch, int, code.count + 1);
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
static ThumbInstructions place_stubs(Arranger *arranger, Cpu cpu) {
    int reach = cpu == CPU_CORTEX_M0 ? 100 : INT_MAX;  // in instructions, nearly all of two bytes
    find_positions(arranger);
    const int *gaps = find_gaps(arranger);
    ThumbInstructions *before = NEW_ARRAY(arranger->scratch, ThumbInstructions, arranger->code.count + 1);
    FOR_EACH (Stub, stub, arranger->stubs) {
        int home = arranger->positions[stub.resume];
        int at = gaps[home];
        if (!stub.is_hot || MAX(at - home, home - at) + before[at].count > reach) {
            at = home;
            ThumbInstruction over = {THUMB_BRANCH, .label = stub.resume, .note = stub.code.items[0].note};
            PUSH(arranger->scratch, before[at], over);
        }
        FOR_EACH (ThumbInstruction, instruction, stub.code) PUSH(arranger->scratch, before[at], instruction);
    }
    ThumbInstructions all = {0};
    for (int i = 0; i <= arranger->code.count; i++) {
        FOR_EACH (ThumbInstruction, instruction, before[i]) PUSH(arranger->scratch, all, instruction);
        if (i < arranger->code.count) PUSH(arranger->scratch, all, arranger->code.items[i]);
    }
    return all;
}

static void tidy(Arranger *arranger) {
    thread_jumps(arranger);
    remove_unreached(arranger);
    fall_through(arranger->code);
    remove_unreached(arranger);
}

void arrange_routine(Arena *scratch, Assembly *assembly, ThumbRoutine *routine, ThumbInstructions code,
                     StubList stubs) {
    Arranger arranger = {scratch, code, stubs, routine->label_count, NEW_ARRAY(scratch, int, routine->label_count + 1)};
    tidy(&arranger);
    if (stubs.count) {
        arranger.code = place_stubs(&arranger, assembly->cpu);
        arranger.stubs.count = 0;
        tidy(&arranger);
    }
    FOR_EACH (ThumbInstruction, instruction, arranger.code) append_instruction(assembly, routine, instruction);
}
