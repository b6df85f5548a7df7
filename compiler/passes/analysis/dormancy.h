// Finds the *dormant* code of MakeCode's own packages: what runs only after an event that the program itself does not
// handle. A game's pause menu is dormant, and so is all that deals with sprites if only that menu makes any.
//
// It is a guess, good for choosing between speed and size.
#pragma once

#include "compiler/ir/ir.h"

typedef struct Dormancy {
    bool **is_awake;  // by function, then by block; NULL for a function that is dormant as a whole
} Dormancy;

Dormancy find_dormancy(Arena *arena, const Program *program);

static inline bool is_dormant(const Dormancy *dormancy, const Block *block) {
    const bool *is_awake = dormancy->is_awake[block->function->index];
    return !is_awake || !is_awake[block->id];
}
