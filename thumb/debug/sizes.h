// Where a linked image's flash and RAM go, and why each part is in it.
#pragma once

#include "thumb/image/image.h"

typedef LIST(const ImagePart *) PartChain;

// A node's bytes are the sum of its children's, which come largest first and have different names.
typedef struct SizeNode {
    const char *name;
    uint32_t flash_bytes, ram_bytes;
    PartChain parts;  // of a leaf: all that have its name. The stack and the heap have none
    LIST(struct SizeNode *) children;
} SizeNode;

// The root holds image_bytes of flash and all of the board's RAM. Functions lie under their package and their file;
// each other kind of part has a branch of its own. It works on an image that was too large, too.
SizeNode *break_down_sizes(Arena *arena, const Image *image);

// A shortest chain of references from the vector table to the part of this name, or else to the one that it was folded
// or inlined into. Empty if the image has no such thing.
PartChain find_keeping_chain(Arena *arena, const Image *image, const char *name);
