// Reads back from machine code only what bears on a frame: the instructions that move sp, and those that jump.
#pragma once

#include "thumb/asm/assembly.h"

// For the instruction that starts with these halfwords: a push, a pop, a sum or a move into sp, an unconditional
// THUMB_BRANCH with no target, or else THUMB_NOTHING. An IT block around it is the caller's to know.
ThumbInstruction decode_stack_effect(unsigned first, unsigned second);

static inline bool is_first_of_two(unsigned halfword) { return halfword >= 0xe800; }

// How many instructions after it an IT makes conditional, or 0 for any other halfword.
static inline int it_block_length(unsigned halfword) {
    return (halfword & 0xff00) == 0xbf00 && halfword & 0xf ? 4 - __builtin_ctz(halfword) : 0;
}
