// Scrubbing of stale pointers. At each marked point, a place is zeroed if it is dead and last held a new object.
//
// What is dead is known exactly. What is worth clearing is only guessed, by a walk that ignores branches.
#include "thumb/emit/registers/scrub.h"

#include "thumb/asm/addresses.h"
#include "thumb/emit/registers/liveness.h"

// A set of places has a bit for each register, and then one for each of the first words among the locals.
enum { FIRST_LOCAL_BIT = 16, PLACE_BITS = 64 };

typedef struct Point {
    int address;  // a slot
    uint64_t live;
} Point;
typedef LIST(Point) Points;

static uint64_t bit_of(const Virtual *virtual) {
    if (!has_ranges(virtual)) return 0;
    int bit = virtual->is_spilled ? FIRST_LOCAL_BIT + virtual->place.number / 4 : virtual->place.number;
    return bit < PLACE_BITS ? 1ULL << bit : 0;
}

static void mark_live_places(const MachineCode *machine, Points points) {
    FOR_EACH (Virtual *, virtual, machine->virtuals)
        FOR_EACH (LiveRange, range, virtual->ranges)
            for (int i = COUNT_UP_TO(points, range.start - 1); i < points.count && points.items[i].address < range.end;
                 i++)
                points.items[i].live |= bit_of(virtual);
}

void plan_scrubs(MachineCode *machine) {
    Points points = {0};
    FOR_EACH (Step *, step, machine->steps)
        if (step->kind == STEP_SCRUB) PUSH(machine->arena, points, (Point){slot_of(step_index, SLOT_CLOBBER), 0});
    if (!points.count) return;
    mark_live_places(machine, points);
    uint64_t stale = 0;
    FOR_EACH (Step *, step, machine->steps) {
        FOR_EACH_MENTION (mention, step) {
            const Virtual *home = mention->virtual->home;
            if (!(mention->role & ROLE_WRITTEN)) continue;
            stale &= ~bit_of(mention->virtual);
            if (home->holds_new_object && !home->outlasts_try) stale |= bit_of(mention->virtual);
        }
        if (step->kind != STEP_SCRUB) continue;
        uint64_t dead = ~points.items++->live;
        uint64_t spare = dead & THUMB_LOW_REGISTERS & (machine->used_registers | ARGUMENT_REGISTERS);
        step->scrubbed = stale & dead & ~(uint64_t)ARGUMENT_REGISTERS;
        if (step->scrubbed && !(step->scrubbed & THUMB_LOW_REGISTERS))
            step->scrubbed = spare ? step->scrubbed | (spare & -spare) : 0;
        stale &= ~step->scrubbed;
    }
}

// The lowest place is a low register, which the others copy.
void write_scrub(Writer *writer, const Step *step) {
    MachinePlace zero = constant_place(0);
    for (uint64_t left = step->scrubbed; left; left &= left - 1) {
        int bit = __builtin_ctzll(left);
        MachinePlace place = bit < FIRST_LOCAL_BIT ? register_place(bit)
                                                   : (MachinePlace){PLACE_LOCAL, (bit - FIRST_LOCAL_BIT) * 4, NULL};
        write_move(writer, (Move){place, zero}, FLAGS_ANY);
        LAST(*writer->code).is_needed = true;
        if (left == step->scrubbed) zero = place;
    }
}
