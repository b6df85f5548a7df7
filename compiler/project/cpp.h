// What thumbc reads of a package's C++ itself, and what it adds before the toolchain compiles it.
#pragma once

#include "compiler/project/natives.h"

// The functions that follow a `//%` comment, with their names, places and types. As in pxt, the preprocessor is not
// run, and a function is taken to be in the last namespace that was opened.
PackageNativeList find_marked_functions(Arena *arena, const Source *source);

// One line that defines the native's wrapper, for the end of its file.
void write_cpp_wrapper(Text *out, const PackageNative *native);
