// Live-range splitting: a value that got no register is given short-lived ones, called pieces, where it is used.
//
// The value itself stays in its *home*, which is a place in the frame or a constant. One walk over the steps replaces
// each mention of it by the current piece. A piece is loaded from the home before its first read, and stored back after
// every write, so the home is always right and nothing need be done on edges.
//
// How long a piece stays current is its *grain*: a whole innermost loop, a run of steps with no label or call, or one
// group of steps. A value is first split at the coarsest grain, and a piece that still finds no register at the next.
#include "thumb/emit/registers/split.h"

typedef struct Current {
    Virtual *piece;
    const MachineLoop *loop;
    int run, group;
} Current;

typedef struct Splitter {
    MachineCode *machine;
    StepList steps;
    Current *current;     // by the displaced register's id
    VirtualList written;  // pieces whose homes are behind
    int run, group;
    bool has_loop_pieces;
} Splitter;

static void add_transfer(Splitter *splitter, const Step *near, Virtual *to, Virtual *from) {
    Step *step = new_step(splitter->machine, STEP_COPY);
    step->thumb.note = near->thumb.note;
    step->frequency = near->frequency;
    step->loop = near->loop;
    step->mentions[step->mention_count++] = (Mention){to, ROLE_WRITTEN | ROLE_ANYWHERE, 0};
    step->mentions[step->mention_count++] = (Mention){from, ROLE_READ | ROLE_ANYWHERE, 0};
    PUSH(splitter->machine->arena, splitter->steps, step);
}

static bool is_in_register(const MachineCode *machine, const Virtual *virtual) {
    PlaceKind kind = virtual->place.kind;
    return !virtual->is_displaced &&
           (kind == PLACE_ALLOCATED || (kind == PLACE_FIXED && machine->cpu != CPU_CORTEX_M0));
}

// A copy can have only one end outside the registers.
static bool can_use_home(const Splitter *splitter, const Step *step, const Mention *mention, Grain grain) {
    if (!(mention->role & ROLE_ANYWHERE) || (mention->role & ROLE_WRITTEN && grain != GRAIN_GROUP)) return false;
    return step->kind != STEP_COPY ||
           is_in_register(splitter->machine, step->mentions[mention == step->mentions].virtual);
}

static Grain grain_for(const Step *step, const Virtual *displaced) {
    Grain finer = displaced->grain + 1;
    return finer == GRAIN_LOOP && !step->loop ? GRAIN_RUN : finer;
}

static bool is_current(const Splitter *splitter, const Current *current, const Step *step, Grain grain) {
    if (!current->piece || current->piece->grain != grain) return false;
    return grain == GRAIN_LOOP  ? current->loop == step->loop
           : grain == GRAIN_RUN ? current->run == splitter->run
                                : current->group == splitter->group;
}

static void rewrite_mention(Splitter *splitter, Step *step, Mention *mention) {
    MachineCode *machine = splitter->machine;
    Virtual *home = mention->virtual->home;
    Current *current = &splitter->current[mention->virtual->id];
    Grain grain = grain_for(step, mention->virtual);
    bool is_new = !is_current(splitter, current, step, grain);
    if (is_new && can_use_home(splitter, step, mention, grain)) {
        mention->virtual = home;
        return;
    }
    if (is_new) {
        *current = (Current){new_virtual(machine), step->loop, splitter->run, splitter->group};
        current->piece->home = home;
        current->piece->grain = grain;
        if (grain == GRAIN_LOOP) PUSH(machine->arena, step->loop->pieces, current->piece);
        splitter->has_loop_pieces |= grain == GRAIN_LOOP;
        if (grain != GRAIN_LOOP && mention->role & ROLE_READ) add_transfer(splitter, step, current->piece, home);
    }
    mention->virtual = current->piece;
    if (!(mention->role & ROLE_WRITTEN)) return;
    FOR_EACH (Virtual *, piece, splitter->written)
        if (piece == current->piece) return;
    PUSH(machine->arena, splitter->written, current->piece);
}

// No run outlasts a call, so a result starts a piece of its own.
static void rewrite_step(Splitter *splitter, Step *step) {
    FOR_EACH_MENTION (mention, step)
        if (mention->virtual->is_displaced && mention->role & ROLE_READ) rewrite_mention(splitter, step, mention);
    splitter->run += step->kind == STEP_CALL;
    FOR_EACH_MENTION (mention, step)
        if (mention->virtual->is_displaced && !(mention->role & ROLE_READ)) rewrite_mention(splitter, step, mention);
}

static bool is_stale_transfer(const Step *step) {
    if (step->kind != STEP_COPY) return false;
    const Virtual *to = step->mentions[0].virtual;
    const Virtual *from = step->mentions[1].virtual;
    return to->home == from->home && (to->is_displaced || from->is_displaced);
}

static void write_through(Splitter *splitter, const Step *near) {
    FOR_EACH (Virtual *, piece, splitter->written) add_transfer(splitter, near, piece->home, piece);
    splitter->written.count = 0;
}

// A store leaves the flags alone, so it may go just before the branch that ends a group.
static void split_group(Splitter *splitter, Step **group, int count) {
    splitter->group++;
    splitter->run += group[0]->thumb.mnemonic == THUMB_LABEL;
    if (count == 1 && is_stale_transfer(group[0])) return;
    for (int i = 0; i < count; i++) rewrite_step(splitter, group[i]);
    for (int i = 0; i < count; i++) {
        if (is_block_branch(group[i]) && splitter->written.count) {
            int first = splitter->steps.count;
            write_through(splitter, group[i]);
            while (first < splitter->steps.count) splitter->steps.items[first++]->is_glued = true;
        }
        PUSH(splitter->machine->arena, splitter->steps, group[i]);
    }
    write_through(splitter, group[count - 1]);
}

static void load_loop_pieces(Splitter *splitter) {
    StepList steps = splitter->steps;
    splitter->steps = (StepList){0};
    FOR_EACH (Step *, step, steps) {
        if (step->kind == STEP_LOOP_ENTRY)
            FOR_EACH (Virtual *, piece, step->entered->pieces) add_transfer(splitter, step, piece, piece->home);
        PUSH(splitter->machine->arena, splitter->steps, step);
    }
    FOR_EACH (Step *, step, steps)
        if (step->kind == STEP_LOOP_ENTRY) step->entered->pieces.count = 0;
}

void split_displaced(MachineCode *machine) {
    Splitter splitter = {machine, .current = NEW_ARRAY(machine->arena, Current, machine->virtuals.count)};
    StepList steps = machine->steps;
    for (int first = 0, end; first < steps.count; first = end) {
        for (end = first + 1; end < steps.count && steps.items[end]->is_glued;) end++;
        split_group(&splitter, steps.items + first, end - first);
    }
    if (splitter.has_loop_pieces) load_loop_pieces(&splitter);
    machine->steps = splitter.steps;
    FOR_EACH (Virtual *, virtual, machine->virtuals) virtual->is_displaced = false;
}
