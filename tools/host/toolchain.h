// The Arm toolchain that is installed on the host. These are ThumbcProvider's compile_native and read_native_library.
#pragma once

#include "compiler/support/arena.h"
#include "thumb/library/thumbc.h"

// WebAssembly cannot start a program, and then the other two are not called.
bool can_run_toolchain(void);

// Objects are kept in the folder `cache`, unless that is NULL, under a hash of all that they were made from, the
// compiler's own file included.
const char *compile_with_toolchain(Arena *arena, const char *cache, const ThumbcNativeJob *job,
                                   ThumbcNativeResult *result);

const char *read_toolchain_library(Arena *arena, const char *const *arguments, int argument_count, const char *name,
                                   const char **bytes, size_t *size);
