// Where the return address and the saved registers lie, worked out from the instructions that move sp.
#pragma once

#include "thumb/image/image.h"

enum { UNKNOWN_DEPTH = -1 };

// The state just before an instruction. The top of a frame is where sp was when its routine was entered.
typedef struct Frame {
    int depth;            // the bytes from sp up to the top, or UNKNOWN_DEPTH
    int saved_at[16];     // by register: how far below the top its first value is kept, or 0
    int return_register;  // holds the return address while lr is not saved; the pc if none does
} Frame;

// One for each instruction of a compiled routine, or NULL where control never comes. Equal neighbours are one object.
const Frame **find_frames(Arena *arena, const ThumbRoutine *routine);

// It holds from this address up to the next one's.
typedef struct FrameChange {
    uint32_t address;
    Frame frame;
} FrameChange;
typedef LIST(FrameChange) FrameChanges;

// For the runtime, which comes without tables: a guess from the code, for a whole function and for one address.
FrameChanges guess_frames(Arena *arena, const Image *image, const ImageSymbol *function);
Frame guess_frame(Arena *arena, const Image *image, uint32_t address);
