// The compiled code of an image, described for standard debuggers in version 4 of DWARF.
#pragma once

#include "compiler/support/text.h"
#include "thumb/image/image.h"

typedef struct DwarfSection {
    const char *name;
    Text contents;
} DwarfSection;

typedef LIST(DwarfSection) DwarfSections;

// Lines, functions with their inlined calls, and call frames. Paths are as the user gave them, and the directory is
// left out, so that the file does not depend on where it was built.
DwarfSections describe_in_dwarf(Arena *arena, const Image *image);
