// The bytes of an image. The compiler and the runtime share this file.
//
// In MakeCode's format the columns follow a prefix, from the left. A column starts with its top pixel in the lowest
// bits and is padded with zeros to a multiple of 8 pixels. So 8 colour pixels are one aligned word.
//
// A *packed* image is a colour one in flash. After the prefix comes a uint16_t for each column, which says how far
// from the prefix's end that column's runs start; equal columns share theirs. The runs cover the padding too.
// A run is a byte with a colour below its length. Length 0 means LONG_RUN plus the next byte.
#pragma once

#include "runtime/core/layout.h"

enum { IMAGE_PREFIX_MAGIC = 0x87, MONO_DEPTH = 1, COLOUR_DEPTH = 4, PIXELS_PER_WORD = 8 };

typedef struct ImagePrefix {
    uint8_t magic, depth;
    uint16_t width, height, unused;
} ImagePrefix;
_Static_assert(sizeof(ImagePrefix) == IMAGE_PREFIX_SIZE, "layout.h");

enum { RUN_COLOUR_MASK = 15, LONG_RUN = 16, LONGEST_RUN = LONG_RUN + UINT8_MAX };

// A packed image is drawn through this many bytes of stack, so no column of one is longer.
enum { PACKED_STRIP_SIZE = 1024 };
