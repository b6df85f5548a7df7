// The frames of the runtime, which comes without tables.
#pragma once

#include "thumb/asm/frames.h"
#include "thumb/image/image.h"

// It holds from this address up to the next one's.
typedef struct FrameChange {
    uint32_t address;
    Frame frame;
} FrameChange;
typedef LIST(FrameChange) FrameChanges;

// A guess from the code, for a whole function and for one address.
FrameChanges guess_frames(Arena *arena, const Image *image, const ImageSymbol *function);
Frame guess_frame(Arena *arena, const Image *image, uint32_t address);
