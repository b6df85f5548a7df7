// Priority-based register allocation with eviction and splitting, in the manner of a greedy allocator.
//
// Time is counted in slots, three to a step. A virtual register's live ranges make up its *interval*, and each real
// register has an array that says, slot by slot, which interval holds it. A call holds the registers that it destroys.
//
// Intervals are taken longest first. Each takes a register that is free for all its slots, by preference one that saves
// a move (a *hint*). If none is free, it may evict intervals of a lower *weight*, which is how often an interval is
// used for its length; those go back in the queue. If it cannot evict, it is *displaced*: it will live in the frame,
// and split.c gives it short-lived pieces where it is used. The round is then played again, until all have registers.
#include "thumb/emit/registers/allocate.h"

#include <math.h>

#include "thumb/emit/registers/coalesce.h"
#include "thumb/emit/registers/liveness.h"
#include "thumb/emit/registers/split.h"

// The first arguments' registers are the most asked for, so a value with no wish takes them last.
static const int preference[] = {3, 2, 1, 0, 4, 5, 6, 7, 8, 10, 11};
enum { LOW_REGISTER_COUNT = 8, REGISTER_LIMIT = 12, NO_REGISTER = -1 };

// A move is saved if the value is in the same register as `partner`, or with no partner in `number`.
typedef struct Hint {
    const struct Interval *partner;
    int number, worth;
} Hint;

typedef struct Interval {
    Virtual *virtual;
    int number;
    int length;
    double weight;
    int first_group, last_group;
    LIST(Hint) hints;
} Interval;

typedef struct Allocator {
    Arena *scratch;
    MachineCode *machine;
    int register_count;
    Interval *intervals;  // by id
    Interval **holders[REGISTER_LIMIT];
    Interval call;  // holds what a call destroys
    LIST(Interval *) queue;
    bool has_failed;
} Allocator;

static void add_partners(Allocator *allocator, const Mention *first, const Mention *second, int worth) {
    Interval *a = &allocator->intervals[first->virtual->id];
    Interval *b = &allocator->intervals[second->virtual->id];
    if (a == b) return;
    PUSH(allocator->scratch, a->hints, (Hint){b, 0, worth});
    PUSH(allocator->scratch, b->hints, (Hint){a, 0, worth});
}

// Whether its short form needs rd to be one of its operands.
static bool is_two_address(const Step *step) {
    ThumbInstruction apart = step->thumb;
    apart.rn = 1;
    apart.rm = 2;
    return step->mention_count > 1 && step->mentions[0].role & ROLE_WRITTEN && thumb_size(CPU_CORTEX_M0, &apart) == 0;
}

static void add_hints(Allocator *allocator, Step *step) {
    ThumbMnemonic mnemonic = step->thumb.mnemonic;
    if (step->kind == STEP_COPY || (step->kind == STEP_THUMB && is_two_address(step)))
        add_partners(allocator, &step->mentions[0], &step->mentions[1], step->frequency);
    if (step->mention_count == 3 && mnemonic_has(mnemonic, IS_COMMUTATIVE))
        add_partners(allocator, &step->mentions[0], &step->mentions[2], step->frequency);
    if (step->kind != STEP_CALL && step->kind != STEP_PARAMETERS && step->kind != STEP_RETURN) return;
    FOR_EACH_MENTION (mention, step)
        if (mention->role & ROLE_ANYWHERE)
            PUSH(allocator->scratch, allocator->intervals[mention->virtual->id].hints,
                 (Hint){NULL, mention->at, step->frequency});
}

static void survey_steps(Allocator *allocator) {
    int group = 0;
    FOR_EACH (Step *, step, allocator->machine->steps) {
        group += !step->is_glued;
        add_hints(allocator, step);
        FOR_EACH_MENTION (mention, step) {
            Interval *interval = &allocator->intervals[mention->virtual->id];
            if (step->kind != STEP_SLOW_PATH && step->kind != STEP_PANIC)
                interval->weight += step->frequency * (mention->role & ROLE_ANYWHERE ? 0.5 : 1);
            if (!interval->first_group) interval->first_group = group;
            interval->last_group = group;
        }
        for (int number = 0; step->kind == STEP_CALL && !step->is_rare && number < ARGUMENT_REGISTER_COUNT; number++)
            if (step->clobbers >> number & 1)
                allocator->holders[number][slot_of(step_index, SLOT_CLOBBER)] = &allocator->call;
    }
}

static int by_length(const void *first, const void *second) {
    const Interval *a = *(Interval *const *)first;
    const Interval *b = *(Interval *const *)second;
    return a->length != b->length ? b->length - a->length : a->virtual->id - b->virtual->id;
}

static void queue_intervals(Allocator *allocator) {
    // Keeps very short intervals from outweighing a loop's variables by their length alone.
    enum { LENGTH_BIAS = 8 * SLOTS_PER_STEP };
    FOR_EACH (Virtual *, virtual, allocator->machine->virtuals) {
        Interval *interval = &allocator->intervals[virtual->id];
        interval->virtual = virtual;
        interval->number = NO_REGISTER;
        if (virtual->place.kind != PLACE_ALLOCATED || !virtual->ranges.count) continue;
        FOR_EACH (LiveRange, range, virtual->ranges) interval->length += range.end - range.start;
        interval->weight /= interval->length + LENGTH_BIAS;
        if (virtual->home->place.kind == PLACE_CONSTANT) interval->weight /= 2;
        bool is_local = virtual->ranges.count == 1 && interval->first_group == interval->last_group;
        if (virtual->grain == GRAIN_GROUP || (is_local && !virtual->grain)) interval->weight = INFINITY;
        PUSH(allocator->scratch, allocator->queue, interval);
    }
    SORT(allocator->queue, by_length);
}

static void hold(Allocator *allocator, Interval *interval, int number, Interval *holder) {
    FOR_EACH (LiveRange, range, interval->virtual->ranges)
        for (int slot = range.start; slot < range.end; slot++) allocator->holders[number][slot] = holder;
    interval->number = holder ? number : NO_REGISTER;
}

// The greatest weight among those in the way, negative if there are none. It gives up once that reaches the limit.
static double heaviest_holder(const Allocator *allocator, const Interval *interval, int number, double limit) {
    double heaviest = -1;
    Interval *const *holders = allocator->holders[number];
    FOR_EACH (LiveRange, range, interval->virtual->ranges)
        for (int slot = range.start; slot < range.end; slot++) {
            if (!holders[slot] || holders[slot]->weight <= heaviest) continue;
            heaviest = holders[slot]->weight;
            if (heaviest >= limit) return heaviest;
        }
    return heaviest;
}

// A partner that has no register yet lends its own wishes, at a discount.
static void score_registers(const Interval *interval, int64_t scores[REGISTER_LIMIT]) {
    enum { LENT_LIMIT = 8 };
    FOR_EACH (Hint, hint, interval->hints) {
        int number = hint.partner ? hint.partner->number : hint.number;
        if (number != NO_REGISTER) scores[number] += (int64_t)hint.worth * 2;
        for (int i = 0; number == NO_REGISTER && i < MIN(hint.partner->hints.count, LENT_LIMIT); i++) {
            Hint lent = hint.partner->hints.items[i];
            int wished = lent.partner ? lent.partner->number : lent.number;
            if (wished != NO_REGISTER) scores[wished] += MIN(hint.worth, lent.worth);
        }
    }
}

static int free_register(const Allocator *allocator, const Interval *interval) {
    int64_t scores[REGISTER_LIMIT] = {0};
    score_registers(interval, scores);
    int best = NO_REGISTER;
    for (int i = 0; i < allocator->register_count; i++) {
        int number = preference[i];
        if ((best == NO_REGISTER || scores[number] > scores[best]) &&
            heaviest_holder(allocator, interval, number, 0) < 0)
            best = number;
    }
    return best;
}

static int evict_for(Allocator *allocator, const Interval *interval) {
    int best = NO_REGISTER;
    double lightest = interval->weight;
    for (int i = 0; i < allocator->register_count; i++) {
        double weight = heaviest_holder(allocator, interval, preference[i], lightest);
        if (weight < lightest) best = preference[i];
        lightest = MIN(lightest, weight);
    }
    if (best == NO_REGISTER) return best;
    FOR_EACH (LiveRange, range, interval->virtual->ranges)
        for (int slot = range.start; slot < range.end; slot++) {
            Interval *holder = allocator->holders[best][slot];
            if (!holder) continue;
            hold(allocator, holder, best, NULL);
            PUSH(allocator->scratch, allocator->queue, holder);
        }
    return best;
}

static void displace(Allocator *allocator, const Interval *interval) {
    Virtual *virtual = interval->virtual;
    if (isinf(interval->weight)) BUG("%s: a group needs too many registers", allocator->machine->routine->symbol->name);
    virtual->is_displaced = allocator->has_failed = true;
    virtual->is_spilled = virtual->home == virtual;
    if (virtual->is_spilled) virtual->place.kind = PLACE_LOCAL;
}

// The argument registers that hold something across the step, other than what it writes.
static uint8_t registers_to_keep(const Allocator *allocator, Step *step, int index) {
    unsigned kept = 0;
    for (int number = 0; number < ARGUMENT_REGISTER_COUNT; number++)
        if (allocator->holders[number][slot_of(index, SLOT_CLOBBER)]) kept |= 1U << number;
    FOR_EACH_MENTION (mention, step)
        if (mention->role & ROLE_WRITTEN && mention->virtual->place.kind == PLACE_ALLOCATED &&
            !(mention->role & ROLE_UNUSED && step->is_rare))
            kept &= ~(1U << mention->virtual->place.number);
    return (uint8_t)kept;
}

static void keep_choices(const Allocator *allocator) {
    MachineCode *machine = allocator->machine;
    FOR_EACH (Interval *, interval, allocator->queue) {
        interval->virtual->place.number = interval->number;
        machine->used_registers |= 1U << interval->number;
    }
    FOR_EACH (Step *, step, machine->steps)
        if (step->kind == STEP_SLOW_PATH || step->is_rare)
            step->clobbers = registers_to_keep(allocator, step, step_index);
}

static bool try_allocating(MachineCode *machine) {
    Arena scratch = {0};
    Allocator allocator = {.scratch = &scratch,
                           .machine = machine,
                           .register_count = machine->cpu == CPU_CORTEX_M0 ? LOW_REGISTER_COUNT : COUNT(preference),
                           .intervals = NEW_ARRAY(&scratch, Interval, machine->virtuals.count),
                           .call = {.weight = INFINITY}};
    for (int i = 0; i < allocator.register_count; i++)
        allocator.holders[preference[i]] = NEW_ARRAY(&scratch, Interval *, slot_of(machine->steps.count, 0));
    survey_steps(&allocator);
    queue_intervals(&allocator);
    FOR_EACH (Interval *, interval, allocator.queue) {
        int number = free_register(&allocator, interval);
        if (number == NO_REGISTER) number = evict_for(&allocator, interval);
        if (number == NO_REGISTER)
            displace(&allocator, interval);
        else
            hold(&allocator, interval, number, interval);
    }
    if (!allocator.has_failed) keep_choices(&allocator);
    arena_release(&scratch);
    return !allocator.has_failed;
}

static int by_start(const void *first, const void *second) {
    const Virtual *a = *(Virtual *const *)first;
    const Virtual *b = *(Virtual *const *)second;
    int order = LAST(a->ranges).start - LAST(b->ranges).start;
    return order ? order : a->id - b->id;
}

// A place passes to another value once its owner is dead for good.
static void place_spilled(MachineCode *machine) {
    VirtualList spilled = {0};
    FOR_EACH (Virtual *, virtual, machine->virtuals)
        if (virtual->is_spilled && virtual->ranges.count) PUSH(machine->arena, spilled, virtual);
    SORT(spilled, by_start);
    VirtualList owners = {0};
    FOR_EACH (Virtual *, virtual, spilled) {
        int place = 0;
        while (place < owners.count && owners.items[place]->ranges.items[0].end > LAST(virtual->ranges).start) place++;
        virtual->place.number = place < owners.count ? owners.items[place]->place.number : reserve_local(machine, 4);
        if (place == owners.count) PUSH(machine->arena, owners, virtual);
        owners.items[place] = virtual;
    }
}

void allocate_registers(MachineCode *machine) {
    remove_unused_steps(machine);
    split_displaced(machine);
    find_live_ranges(machine);
    coalesce_copies(machine);
    while (!try_allocating(machine)) {
        split_displaced(machine);
        find_live_ranges(machine);
    }
    place_spilled(machine);
}
