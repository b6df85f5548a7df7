// Where the return address and the saved registers lie, worked out from the instructions that move sp.
#pragma once

#include "thumb/asm/assembly.h"

enum { UNKNOWN_DEPTH = -1 };

// The state just before an instruction. The top of a frame is where sp was when its routine was entered.
typedef struct Frame {
    int depth;            // the bytes from sp up to the top, or UNKNOWN_DEPTH
    int saved_at[16];     // by register: how far below the top its first value is kept, or 0
    int return_register;  // holds the return address while lr is not saved; the pc if none does
} Frame;

extern const Frame entry_frame;

// `before` is the instruction before, or NULL.
Frame frame_after(Frame frame, const ThumbInstruction *instruction, const ThumbInstruction *before);

// One for each instruction of a compiled routine, or NULL where control never comes. Equal neighbours are one object.
const Frame **find_frames(Arena *arena, const ThumbRoutine *routine);
