// Images as assembly text.
#pragma once

#include "compiler/support/text.h"
#include "thumb/image/image.h"

// The whole of a linked image, runtime included, as a file that GNU as turns into the same bytes.
void write_listing(Text *out, const Image *image);

// For reading: the compiled routines and dispatch tables of a linked image, or the disassembly of one from a file.
// With a name, only the routines (the runtime's too) called that; returns false if there is none.
bool print_assembly(Text *out, const Image *image, const char *function_name);
