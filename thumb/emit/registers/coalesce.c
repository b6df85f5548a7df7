// Copy coalescing: the two ends of a copy become one virtual register, so that the copy needs no code.
//
// That is safe if the two are never live at the same time, which a merge of their sorted live ranges shows. Joining one
// pair can rule out another, so the copies that run most often are tried first. A register that has been merged points
// at the one that took it over, and a last walk renames every mention.
#include "thumb/emit/registers/coalesce.h"

// Joining copies both lists, so a join of thousands of edges would be quadratic. Long lists therefore share a budget,
// which is ample for the variables around a large switch. Past it, hints do the work.
enum { SHORT_LIST = 128, BUDGET_PER_STEP = 200 };

typedef struct Merger {
    Arena *arena;
    LIST(LiveRange) merged;
    int64_t budget;
} Merger;

typedef struct Copy {
    const Step *step;
    int index;
} Copy;

static int by_frequency(const void *first, const void *second) {
    const Copy *a = first;
    const Copy *b = second;
    return a->step->frequency != b->step->frequency ? b->step->frequency - a->step->frequency : b->index - a->index;
}

static Virtual *survivor(Virtual **merged_into, Virtual *virtual) {
    while (merged_into[virtual->id]) virtual = merged_into[virtual->id];
    return virtual;
}

static bool try_merging(Merger *merger, Virtual *kept, Virtual *other) {
    int count = kept->ranges.count + other->ranges.count;
    if (count > SHORT_LIST && (merger->budget -= count) < 0) return false;
    merger->merged.count = 0;
    for (int a = 0, b = 0; a < kept->ranges.count || b < other->ranges.count;) {
        bool takes_kept = b == other->ranges.count ||
                          (a < kept->ranges.count && kept->ranges.items[a].start > other->ranges.items[b].start);
        LiveRange range = takes_kept ? kept->ranges.items[a++] : other->ranges.items[b++];
        if (merger->merged.count && range.end > LAST(merger->merged).start) return false;
        PUSH(merger->arena, merger->merged, range);
    }
    kept->ranges.count = 0;
    FOR_EACH (LiveRange, range, merger->merged) {
        if (kept->ranges.count && range.end == LAST(kept->ranges).start)
            LAST(kept->ranges).start = range.start;
        else
            PUSH(merger->arena, kept->ranges, range);
    }
    kept->may_point |= other->may_point;
    other->ranges.count = 0;
    return true;
}

static bool can_merge(const Virtual *virtual) {
    return virtual->ranges.count && !virtual->grain && !virtual->is_spilled;
}

void coalesce_copies(MachineCode *machine) {
    LIST(Copy) copies = {0};
    FOR_EACH (Step *, step, machine->steps)
        if (step->kind == STEP_COPY) PUSH(machine->arena, copies, (Copy){step, step_index});
    if (!copies.count) return;
    SORT(copies, by_frequency);
    Virtual **merged_into = NEW_ARRAY(machine->arena, Virtual *, machine->virtuals.count);
    Merger merger = {machine->arena, .budget = (int64_t)machine->steps.count * BUDGET_PER_STEP};
    FOR_EACH (Copy, joint, copies) {
        Virtual *to = survivor(merged_into, joint.step->mentions[0].virtual);
        Virtual *from = survivor(merged_into, joint.step->mentions[1].virtual);
        if (to != from && can_merge(to) && can_merge(from) && try_merging(&merger, to, from))
            merged_into[from->id] = to;
    }
    FOR_EACH (Step *, step, machine->steps)
        FOR_EACH_MENTION (mention, step) mention->virtual = survivor(merged_into, mention->virtual);
}
