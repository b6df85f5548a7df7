// Routine order: a routine that ends by jumping to another is put before it.
//
// The last one so placed needs no jump at all, and the others a short one. That matters most on ARMv6-M, where a jump
// of more than 2 KB takes a literal and a register.
#include "thumb/asm/flow.h"
#include "thumb/shrink/passes.h"

typedef struct Placement {
    ThumbRoutine *routine;
    LIST(struct Placement *) jumpers;
    bool follows_target, is_open;
} Placement;

// A long routine would push the short ones out of range, and has the least to gain.
enum { LONGEST_MOVED = 32 };

static const ThumbRoutine *final_target(const ThumbRoutine *routine) {
    if (routine->instructions.count > LONGEST_MOVED || !routine->instructions.count) return NULL;
    const ThumbInstruction *last = &LAST(routine->instructions);
    return last->mnemonic == THUMB_TAIL_JUMP ? survivor_of(last->symbol)->routine : NULL;
}

// Appends the routine after all that jump to it. A stack stands in for recursion, as the chain may be long.
static void append_with_jumpers(Arena *scratch, Assembly *assembly, Placement *root) {
    LIST(Placement *) stack = {0};
    PUSH(scratch, stack, root);
    while (stack.count) {
        Placement *place = LAST(stack);
        if (place->is_open) {
            assembly->routines.items[assembly->routines.count++] = POP(stack)->routine;
            continue;
        }
        place->is_open = true;
        FOR_EACH (Placement *, jumper, place->jumpers)
            if (!jumper->is_open) PUSH(scratch, stack, jumper);
    }
}

void order_routines(Assembly *assembly) {
    Arena scratch = {0};
    int count = assembly->routines.count;
    Placement *places = NEW_ARRAY(&scratch, Placement, count);
    Placement **by_symbol = NEW_ARRAY(&scratch, Placement *, assembly->symbols.count);
    FOR_EACH (ThumbRoutine *, routine, assembly->routines) {
        places[routine_index].routine = routine;
        by_symbol[routine->symbol->id] = &places[routine_index];
    }
    for (Placement *place = places; place < places + count; place++) {
        const ThumbRoutine *target = final_target(place->routine);
        place->follows_target = target;
        if (target) PUSH(&scratch, by_symbol[target->symbol->id]->jumpers, place);
    }
    assembly->routines.count = 0;
    for (Placement *place = places; place < places + count; place++)
        if (!place->follows_target) append_with_jumpers(&scratch, assembly, place);
    for (Placement *place = places; place < places + count; place++)  // those that jump in a circle
        if (!place->is_open) append_with_jumpers(&scratch, assembly, place);
    arena_release(&scratch);
}
