// The peephole's work on control: a branch goes straight to where it would end up, a branch over a branch becomes one,
// and code that nothing reaches goes, with the labels that nothing names.
#include "thumb/asm/flow.h"
#include "thumb/shrink/passes.h"

// Also ends the walk round a loop that holds nothing but branches.
enum { LONGEST_CHAIN = 16 };

static bool is_plain_branch(const ThumbInstruction *instruction) {
    return instruction->mnemonic == THUMB_BRANCH && !instruction->condition;
}

// The first instruction from `index` on that is no label.
static int skip_labels(const ThumbRoutine *routine, int index) {
    const ThumbInstructions *code = &routine->instructions;
    while (index + 1 < code->count && (code->items[index].mnemonic == THUMB_LABEL || !code->items[index].mnemonic))
        index++;
    return index;
}

// Of several labels in a row it gives the last, so that the others fall out of use.
static int final_label(const ThumbRoutine *routine, const int *labels, int label, ThumbCondition known) {
    for (int step = 0; step < LONGEST_CHAIN; step++) {
        const ThumbInstruction *target = &routine->instructions.items[skip_labels(routine, labels[label])];
        if (target->mnemonic != THUMB_BRANCH || (target->condition && target->condition != known))
            return target[-1].mnemonic == THUMB_LABEL ? target[-1].label : label;
        label = target->label;
    }
    return label;
}

static bool is_short_return(Cpu cpu, const ThumbInstruction *instruction) {
    return (instruction->mnemonic == THUMB_POP || instruction->mnemonic == THUMB_BX) && ends_flow(instruction) &&
           thumb_size(cpu, instruction) == 2;
}

static bool thread_branches(const RoutinePass *pass, const int *labels) {
    ThumbRoutine *routine = pass->routine;
    bool changed = false;
    for (int i = 0; i < routine->instructions.count; i++) {
        ThumbInstruction *branch = &routine->instructions.items[i];
        if (branch->mnemonic == THUMB_JUMP_TABLE) {
            IntList *targets = NEW(pass->arena, IntList);
            FOR_EACH (int, label, *branch->targets)
                PUSH(pass->arena, *targets, final_label(routine, labels, label, CONDITION_ALWAYS));
            branch->targets = targets;
        }
        if (!is_label_branch(branch)) continue;
        branch->label = final_label(routine, labels, branch->label, branch->condition);
        int target = skip_labels(routine, labels[branch->label]);
        if (target == skip_labels(routine, i + 1)) {
            branch->mnemonic = THUMB_NOTHING;
            changed = true;
        } else if (is_plain_branch(branch) && is_short_return(pass->cpu, &routine->instructions.items[target])) {
            ThumbNote note = branch->note;
            *branch = routine->instructions.items[target];
            branch->note = note;
            changed = true;
        }
    }
    return changed;
}

static bool invert_branches(ThumbRoutine *routine, const int *labels) {
    bool changed = false;
    for (int i = 0; i + 2 < routine->instructions.count; i++) {
        ThumbInstruction *first = &routine->instructions.items[i], *second = first + 1;
        if (!is_label_branch(first) || is_plain_branch(first) || !is_plain_branch(second)) continue;
        if (skip_labels(routine, labels[first->label]) != skip_labels(routine, i + 2)) continue;
        invert_branch(first);
        first->label = second->label;
        second->mnemonic = THUMB_NOTHING;
        changed = true;
    }
    return changed;
}

static bool remove_unreached(const RoutinePass *pass, const int *labels) {
    ThumbRoutine *routine = pass->routine;
    bool *is_reached = NEW_ARRAY(pass->scratch, bool, routine->instructions.count), changed = false;
    IntList work = {0};
    if (routine->instructions.count) PUSH(pass->scratch, work, 0);
    while (work.count) {
        int index = POP(work);
        const ThumbInstruction *instruction = &routine->instructions.items[index];
        if (is_reached[index]) continue;
        is_reached[index] = true;
        list_successors(pass->scratch, routine, labels, index, &work);
        if (instruction->mnemonic == THUMB_LOAD_LABEL) PUSH(pass->scratch, work, labels[instruction->label]);
    }
    for (int i = 0; i < routine->instructions.count; i++) {
        if (is_reached[i]) continue;
        routine->instructions.items[i].mnemonic = THUMB_NOTHING;
        changed = true;
    }
    const int *uses = count_label_uses(pass->scratch, routine);
    for (int label = 1; label <= routine->label_count; label++) {
        if (labels[label] < 0 || uses[label]) continue;
        routine->instructions.items[labels[label]].mnemonic = THUMB_NOTHING;
        changed = true;
    }
    return changed;
}

bool simplify_branches(const RoutinePass *pass) {
    bool changed = false;
    for (int round = 0; round < LONGEST_CHAIN; round++) {
        const int *labels = find_labels(pass->scratch, pass->routine);
        bool progressed = thread_branches(pass, labels);
        progressed |= invert_branches(pass->routine, labels);
        progressed |= remove_unreached(pass, labels);
        drop_nothings(pass->routine);
        if (!progressed) break;
        changed = true;
    }
    return changed;
}
