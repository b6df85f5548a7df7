// Liveness by path exploration: from each read of a virtual register, walk back through the blocks until a write is
// met.
//
// Each register is followed up from its reads alone, so the cost is the size of the answer, however long the function.
#include "thumb/emit/registers/liveness.h"

#include "thumb/emit/registers/stretches.h"

typedef struct StretchState {
    VirtualList live_out;
    const Virtual *written, *entered, *left;  // marks for the register being followed
} StretchState;

typedef struct Occurrences {
    IntList exposed, written;  // the blocks that read it before any write, and those that write it
} Occurrences;

typedef struct Liveness {
    Arena *scratch;
    MachineCode *machine;
    Stretches blocks;
    StretchState *states;  // by block
} Liveness;

static bool is_pure(const Step *step, const Step *next) {
    if (step->is_glued || (next && next->is_glued) || !step->mention_count) return false;
    const Mention *result = &step->mentions[0];
    return (step->kind == STEP_COPY || step->kind == STEP_THUMB) && !mnemonic_has(step->thumb.mnemonic, WRITES_RA) &&
           result->role & ROLE_WRITTEN && result->virtual->place.kind == PLACE_ALLOCATED;
}

void remove_unused_steps(MachineCode *machine) {
    int *reads = NEW_ARRAY(machine->arena, int, machine->virtuals.count);
    FOR_EACH (Step *, step, machine->steps)
        FOR_EACH_MENTION (mention, step) reads[mention->virtual->id] += mention->role & ROLE_READ;
    StepList *steps = &machine->steps;
    int first_kept = steps->count;
    for (int i = steps->count - 1; i >= 0; i--) {
        Step *step = steps->items[i];
        if (!is_pure(step, first_kept < steps->count ? steps->items[first_kept] : NULL) ||
            reads[step->mentions[0].virtual->id])
            steps->items[--first_kept] = step;
        else
            FOR_EACH_MENTION (mention, step) reads[mention->virtual->id] -= mention->role & ROLE_READ;
    }
    *steps = (StepList){steps->items + first_kept, steps->count - first_kept, steps->count - first_kept};
}

static bool ends_with(IntList list, int block) { return list.count && LAST(list) == block; }

static Occurrences *find_occurrences(const Liveness *liveness) {
    Occurrences *all = NEW_ARRAY(liveness->scratch, Occurrences, liveness->machine->virtuals.count);
    for (int block = 0; block < liveness->blocks.count; block++)
        for (int i = liveness->blocks.items[block].first; i < liveness->blocks.items[block].end; i++) {
            Step *step = liveness->machine->steps.items[i];
            FOR_EACH_MENTION (mention, step) {
                Occurrences *of = &all[mention->virtual->id];
                if (mention->role & ROLE_READ && has_ranges(mention->virtual) && !ends_with(of->written, block) &&
                    !ends_with(of->exposed, block))
                    PUSH(liveness->scratch, of->exposed, block);
            }
            FOR_EACH_MENTION (mention, step) {
                Occurrences *of = &all[mention->virtual->id];
                if (mention->role & ROLE_WRITTEN && !ends_with(of->written, block))
                    PUSH(liveness->scratch, of->written, block);
            }
        }
    return all;
}

static void follow(Liveness *liveness, Virtual *virtual, Occurrences *occurrences, IntList *work) {
    StretchState *blocks = liveness->states;
    REQUIRE(liveness->blocks.items);
    FOR_EACH (int, block, occurrences->written) blocks[block].written = virtual;
    FOR_EACH (int, block, occurrences->exposed) {
        blocks[block].entered = virtual;
        PUSH(liveness->scratch, *work, block);
    }
    while (work->count) {
        IntList predecessors = liveness->blocks.items[POP(*work)].predecessors;
        FOR_EACH (int, index, predecessors) {
            StretchState *before = &blocks[index];
            if (before->left != virtual) PUSH(liveness->scratch, before->live_out, virtual);
            before->left = virtual;
            if (before->written == virtual || before->entered == virtual) continue;
            before->entered = virtual;
            PUSH(liveness->scratch, *work, index);
        }
    }
}

static void extend(Arena *arena, Virtual *virtual, int start, int end) {
    if (virtual->ranges.count && LAST(virtual->ranges).start <= end) {
        LAST(virtual->ranges).start = MIN(LAST(virtual->ranges).start, start);
        LAST(virtual->ranges).end = MAX(LAST(virtual->ranges).end, end);
    } else {
        PUSH(arena, virtual->ranges, (LiveRange){start, end});
    }
}

// Goes backwards: a read makes a register live from the block's start, until a write is met.
static void add_ranges(MachineCode *machine, const Stretch *block, VirtualList live_out) {
    int start = slot_of(block->first, SLOT_READ);
    FOR_EACH (Virtual *, virtual, live_out) extend(machine->arena, virtual, start, slot_of(block->end, SLOT_READ));
    for (int i = block->end - 1; i >= block->first; i--) {
        Step *step = machine->steps.items[i];
        int written = slot_of(i, SLOT_WRITE);
        FOR_EACH_MENTION (mention, step) {
            Virtual *virtual = mention->virtual;
            if (!(mention->role & ROLE_WRITTEN) || !has_ranges(virtual)) continue;
            bool is_used = virtual->ranges.count && LAST(virtual->ranges).start <= written;
            mention->role = (uint8_t)(is_used ? mention->role & ~ROLE_UNUSED : mention->role | ROLE_UNUSED);
            if (is_used)
                LAST(virtual->ranges).start = written;
            else
                PUSH(machine->arena, virtual->ranges, (LiveRange){written, written + 1});
        }
        FOR_EACH_MENTION (mention, step) {
            if (!(mention->role & ROLE_READ) || !has_ranges(mention->virtual)) continue;
            int last = mention->role & ROLE_WRITTEN   ? SLOT_CLOBBER
                       : !(mention->role & ROLE_LATE) ? SLOT_READ
                       : step->kind == STEP_CALL      ? SLOT_CLOBBER
                                                      : SLOT_WRITE;
            extend(machine->arena, mention->virtual, start, slot_of(i, last) + 1);
        }
    }
}

void find_live_ranges(MachineCode *machine) {
    Arena scratch = {0};
    Liveness liveness = {.scratch = &scratch, .machine = machine, .blocks = find_stretches(&scratch, machine)};
    liveness.states = NEW_ARRAY(&scratch, StretchState, liveness.blocks.count);
    Occurrences *occurrences = find_occurrences(&liveness);
    IntList work = {0};
    FOR_EACH (Virtual *, virtual, machine->virtuals) {
        virtual->ranges.count = 0;
        if (occurrences[virtual->id].exposed.count) follow(&liveness, virtual, &occurrences[virtual->id], &work);
    }
    for (int i = liveness.blocks.count - 1; i >= 0; i--)
        add_ranges(machine, &liveness.blocks.items[i], liveness.states[i].live_out);
    arena_release(&scratch);
}
