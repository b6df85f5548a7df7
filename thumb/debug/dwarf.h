// The compiled code of an image, described for standard debuggers in version 4 of DWARF.
#pragma once

#include "thumb/image/formats.h"

// Appends an ELF file that describes lines, functions with their inlined calls, and call frames. Paths are as the user
// gave them, and the directory is left out, so that the file does not depend on where it was built.
void write_elf_with_dwarf(Text *out, const Image *image);
