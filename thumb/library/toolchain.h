// Has the caller's toolchain compile the C++, C and assembly that the program needs.
#pragma once

#include "thumb/library/compile.h"
#include "thumb/link/linker.h"

// Adds the objects, and the toolchain's libraries. It asks for nothing if the program calls no native of a package.
void compile_packages(Compilation *compilation, LinkOptions *linking);
