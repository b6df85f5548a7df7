// WebAssembly cannot start a compiler, so a package's C++ and assembly are refused.
#include "tools/host/toolchain.h"

bool can_run_toolchain(void) { return false; }

const char *compile_with_toolchain(Arena *arena, const char *cache, const ThumbcNativeJob *job,
                                   ThumbcNativeResult *result) {
    (void)arena, (void)cache, (void)job, (void)result;
    BUG("there is no toolchain");
}

const char *read_toolchain_library(Arena *arena, const char *const *arguments, int argument_count, const char *name,
                                   const char **bytes, size_t *size) {
    (void)arena, (void)arguments, (void)argument_count, (void)name, (void)bytes, (void)size;
    BUG("there is no toolchain");
}
