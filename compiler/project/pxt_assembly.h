// The .asm files of packages, which are written for pxt's own assembler.
#pragma once

#include "compiler/project/natives.h"

// What a routine can be given: the values in r0 to r3.
enum { ASSEMBLY_ARGUMENT_LIMIT = 4 };

// The labels that are not local to the file. Their types are left to the TypeScript that declares them.
PackageNativeList find_assembly_labels(Arena *arena, const Source *source);

// Writes the file for GNU as, line for line. The natives of packages that it calls are noted as called.
void translate_assembly(Text *out, PackageNatives *all, const NativeFile *file, Span reached_from);

// One line that defines the native's wrapper, for the end of its file.
void write_assembly_wrapper(Text *out, const PackageNative *native);
