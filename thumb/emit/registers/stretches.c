// Cuts the steps at labels, branches and calls that may throw. A stub counts as part of its group.
#include "thumb/emit/registers/stretches.h"

static bool may_reach_handler(const Step *step) {
    return step->handler && (step->kind == STEP_CALL || step->kind == STEP_SLOW_PATH);
}

Stretches find_stretches(Arena *arena, const MachineCode *machine) {
    Stretches all = {0};
    int *stretch_of = NEW_ARRAY(arena, int, machine->routine->label_count + 1);
    bool is_open = false;
    FOR_EACH (Step *, step, machine->steps) {
        bool is_label = step->thumb.mnemonic == THUMB_LABEL && !step->is_glued;
        if (is_label || !is_open) PUSH(arena, all, (Stretch){.first = step_index});
        if (is_label) stretch_of[step->thumb.label] = all.count - 1;
        LAST(all).end = step_index + 1;
        is_open = !is_block_branch(step) && !is_barrier(step) && !may_reach_handler(step);
    }
    for (int i = 0; i < all.count; i++) {
        const Step *last = machine->steps.items[all.items[i].end - 1];
        if (!is_barrier(last) && i + 1 < all.count) PUSH(arena, all.items[i + 1].predecessors, i);
        if (last->thumb.targets) {
            FOR_EACH (int, label, *last->thumb.targets) PUSH(arena, all.items[stretch_of[label]].predecessors, i);
        } else if (is_block_branch(last)) {
            PUSH(arena, all.items[stretch_of[last->thumb.label]].predecessors, i);
        } else if (may_reach_handler(last)) {
            PUSH(arena, all.items[stretch_of[last->handler->label]].predecessors, i);
        }
    }
    return all;
}
