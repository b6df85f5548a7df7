// Scrubbing of stale pointers, by two dataflow analyses over sets of places: the registers and the frame's words.
//
// Going forwards, a place is *dirty* from a write of what may be a pointer until a write of anything else. The frame
// starts dirty, with what earlier calls left there. A point clears the places that are dirty and dead. Going backwards,
// a place is *doomed* if every path overwrites it before the next point. A lenient point spares those.
//
// A set is one word, so a large frame is done in several rounds, each for a window of its places.
#include "thumb/emit/registers/scrub.h"

#include "thumb/asm/addresses.h"
#include "thumb/emit/registers/liveness.h"
#include "thumb/emit/registers/stretches.h"

typedef uint64_t Places;
enum { FIRST_FRAME_PLACE = 16, WINDOW = 64, NO_PLACE = -1 };

// A point, or the start of a handler.
typedef struct Probe {
    int address;  // a slot
    unsigned live_registers;
    Places live;
} Probe;

typedef struct Scrubber {
    MachineCode *machine;
    Stretches stretches;
    LIST(Probe) probes;
    Probe **probe_at;     // by step
    Probe **probe_after;  // by a handler's label
    int first_place;      // of the window
    Places *doomed;       // by step, for a point
    bool is_final;
} Scrubber;

static Places set_of(const Scrubber *scrubber, int place) {
    return (unsigned)(place - scrubber->first_place) < WINDOW ? 1ULL << (place - scrubber->first_place) : 0;
}

static int local_place(const MachineCode *machine, int offset) {
    return FIRST_FRAME_PLACE + (machine->outgoing_size + offset) / 4;
}

// The argument registers are in no frame.
static int place_of(const MachineCode *machine, const Virtual *virtual) {
    int number = virtual->place.number;
    if (virtual->place.kind == PLACE_OUTGOING) return FIRST_FRAME_PLACE + number / 4;
    if (virtual->is_spilled) return local_place(machine, number);
    return virtual->place.kind == PLACE_ALLOCATED && number >= ARGUMENT_REGISTER_COUNT ? number : NO_PLACE;
}

// Where a handler's record keeps those of the registers that it saves.
static Places saved_in(const Scrubber *scrubber, const MachineHandler *handler, unsigned registers) {
    int place = local_place(scrubber->machine, handler->record + HANDLER_REGISTERS_OFFSET);
    Places places = 0;
    for (unsigned left = HANDLER_REGISTERS; left; left &= left - 1, place++)
        if (registers & left & -left) places |= set_of(scrubber, place);
    return places;
}

static Places record_of(const Scrubber *scrubber, const MachineHandler *handler) {
    Places places = 0;
    for (int offset = 0; offset < HANDLER_SIZE; offset += 4)
        places |= set_of(scrubber, local_place(scrubber->machine, handler->record + offset));
    return places;
}

static void find_probes(Scrubber *scrubber) {
    MachineCode *machine = scrubber->machine;
    bool *is_handler = NEW_ARRAY(machine->arena, bool, machine->routine->label_count + 1);
    FOR_EACH (Step *, step, machine->steps)
        if (step->handler) is_handler[step->handler->label] = true;
    FOR_EACH (Step *, step, machine->steps)
        if (step->kind == STEP_SCRUB || (step->thumb.mnemonic == THUMB_LABEL && is_handler[step->thumb.label]))
            PUSH(machine->arena, scrubber->probes, (Probe){.address = slot_of(step_index, SLOT_CLOBBER)});
    for (Probe *probe = scrubber->probes.items; probe < scrubber->probes.items + scrubber->probes.count; probe++) {
        int index = probe->address / SLOTS_PER_STEP;
        scrubber->probe_at[index] = probe;
        if (machine->steps.items[index]->kind != STEP_SCRUB)
            scrubber->probe_after[machine->steps.items[index]->thumb.label] = probe;
    }
}

static void find_live_places(Scrubber *scrubber) {
    Probe *probes = scrubber->probes.items;
    for (int i = 0; i < scrubber->probes.count; i++) probes[i].live = 0;
    FOR_EACH (Virtual *, virtual, scrubber->machine->virtuals) {
        Places place = set_of(scrubber, place_of(scrubber->machine, virtual));
        unsigned own_register = virtual->place.kind == PLACE_ALLOCATED ? 1U << virtual->place.number : 0;
        if (!place && !own_register) continue;
        FOR_EACH (LiveRange, range, virtual->ranges)
            for (int i = COUNT_UP_TO(scrubber->probes, range.start - 1);
                 i < scrubber->probes.count && probes[i].address < range.end; i++) {
                probes[i].live |= place;
                probes[i].live_registers |= own_register;
            }
    }
}

// An open record is needed, but for the registers that this function has saved itself and its handler does not read.
static Places live_at(const Scrubber *scrubber, int index) {
    Places live = scrubber->probe_at[index]->live;
    for (const MachineHandler *handler = scrubber->machine->steps.items[index]->handler; handler;
         handler = handler->outer) {
        const Probe *start = scrubber->probe_after[handler->label];
        unsigned unneeded = start ? scrubber->machine->used_registers & ~start->live_registers : 0;
        live |= record_of(scrubber, handler) & ~saved_in(scrubber, handler, unneeded);
    }
    return live;
}

// The places that the step writes, and those of them that may get a pointer.
static Places written_by(const Scrubber *scrubber, Step *step, Places *dirtied) {
    Places written = *dirtied = 0;
    FOR_EACH_MENTION (mention, step) {
        bool is_dropped = mention->role & ROLE_UNUSED && step->kind != STEP_THUMB;
        if (!(mention->role & ROLE_WRITTEN) || is_dropped) continue;
        Places place = set_of(scrubber, place_of(scrubber->machine, mention->virtual));
        if (!step->is_inner || step->kind == STEP_SLOW_PATH) written |= place;
        if (mention->virtual->home->may_point) *dirtied |= place;
    }
    if (step->opened) {
        written |= record_of(scrubber, step->opened);
        *dirtied |= saved_in(scrubber, step->opened, scrubber->machine->used_registers) |
                    set_of(scrubber, local_place(scrubber->machine, step->opened->record + HANDLER_THROWN_OFFSET));
    }
    return written;
}

// The sets start full and shrink, so a path that leaves the function dooms everything.
static void find_doomed(Scrubber *scrubber) {
    Places *at_end = NEW_ARRAY(scrubber->machine->arena, Places, scrubber->stretches.count);
    for (int i = 0; i < scrubber->stretches.count; i++) at_end[i] = UINT64_MAX;
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = scrubber->stretches.count - 1; i >= 0; i--) {
            Stretch stretch = scrubber->stretches.items[i];
            Places doomed = at_end[i], dirtied;
            for (int index = stretch.end - 1; index >= stretch.first; index--) {
                Step *step = scrubber->machine->steps.items[index];
                scrubber->doomed[index] = doomed;
                doomed = step->kind == STEP_SCRUB ? 0 : doomed | written_by(scrubber, step, &dirtied);
            }
            FOR_EACH (int, before, stretch.predecessors) {
                changed |= before >= i && at_end[before] & ~doomed;
                at_end[before] &= doomed;
            }
        }
    }
}

// Gives the places that are dirty after the step.
static Places pass_step(Scrubber *scrubber, int index, Places dirty) {
    Step *step = scrubber->machine->steps.items[index];
    if (step->kind != STEP_SCRUB) {
        Places dirtied, written = written_by(scrubber, step, &dirtied);
        return (dirty & ~written) | dirtied;
    }
    Places cleared = dirty & ~live_at(scrubber, index) & ~(step->scrub->is_lenient ? scrubber->doomed[index] : 0);
    for (Places left = scrubber->is_final ? cleared : 0; left; left &= left - 1)
        PUSH(scrubber->machine->arena, step->scrub->places, scrubber->first_place + __builtin_ctzll(left));
    return dirty & ~cleared;
}

static void scrub_window(Scrubber *scrubber, int place_count) {
    find_live_places(scrubber);
    find_doomed(scrubber);
    Places *at_end = NEW_ARRAY(scrubber->machine->arena, Places, scrubber->stretches.count), whole_frame = 0;
    for (int place = MAX(FIRST_FRAME_PLACE, scrubber->first_place);
         place < MIN(place_count, scrubber->first_place + WINDOW); place++)
        whole_frame |= set_of(scrubber, place);
    scrubber->is_final = false;
    for (bool changed = true; !scrubber->is_final;) {
        scrubber->is_final = !changed;
        changed = false;
        FOR_EACH (Stretch, stretch, scrubber->stretches) {
            Places dirty = stretch_index == 0 ? whole_frame : 0;
            FOR_EACH (int, before, stretch.predecessors) dirty |= at_end[before];
            for (int index = stretch.first; index < stretch.end; index++) dirty = pass_step(scrubber, index, dirty);
            changed |= dirty != at_end[stretch_index];
            at_end[stretch_index] = dirty;
        }
    }
}

// The zero is made in a low register, by preference one that must be cleared anyway. With none to spare, nothing is.
static void choose_zero(const Scrubber *scrubber, int index) {
    Scrub *scrub = scrubber->machine->steps.items[index]->scrub;
    unsigned spare = ~scrubber->probe_at[index]->live_registers & THUMB_LOW_REGISTERS &
                     (scrubber->machine->used_registers | ARGUMENT_REGISTERS);
    if (!spare) scrub->places.count = 0;
    if (!scrub->places.count) return;
    int first = scrub->places.items[0];
    scrub->zero = first < FIRST_FRAME_PLACE && spare >> first & 1 ? first : __builtin_ctz(spare);
}

bool has_scrubs(const MachineCode *machine) {
    FOR_EACH (Step *, step, machine->steps)
        if (step->kind == STEP_SCRUB) return true;
    return false;
}

void plan_scrubs(MachineCode *machine, int frame_size) {
    if (!has_scrubs(machine)) return;
    Scrubber scrubber = {machine, find_stretches(machine->arena, machine),
                         .probe_at = NEW_ARRAY(machine->arena, Probe *, machine->steps.count),
                         .probe_after = NEW_ARRAY(machine->arena, Probe *, machine->routine->label_count + 1),
                         .doomed = NEW_ARRAY(machine->arena, Places, machine->steps.count)};
    find_probes(&scrubber);
    int place_count = FIRST_FRAME_PLACE + frame_size / 4;
    for (; scrubber.first_place < place_count; scrubber.first_place += WINDOW) scrub_window(&scrubber, place_count);
    FOR_EACH (Step *, step, machine->steps)
        if (step->kind == STEP_SCRUB) choose_zero(&scrubber, step_index);
}

static void write_needed_move(Writer *writer, MachinePlace to, MachinePlace from) {
    write_move(writer, (Move){to, from}, FLAGS_ANY);
    LAST(*writer->code).is_needed = true;
}

void write_scrub(Writer *writer, const Step *step) {
    MachinePlace zero = register_place(step->scrub->zero);
    if (step->scrub->places.count) write_needed_move(writer, zero, constant_place(0));
    FOR_EACH (int, place, step->scrub->places) {
        if (place >= FIRST_FRAME_PLACE)
            write_needed_move(writer, (MachinePlace){PLACE_OUTGOING, (place - FIRST_FRAME_PLACE) * 4, NULL}, zero);
        else if (place != zero.number)
            write_needed_move(writer, register_place(place), zero);
    }
}
