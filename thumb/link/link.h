// The linker: an assembly and the runtime become an image. runtime/linking.h is its contract with the runtime.
#pragma once

#include "compiler/support/log.h"
#include "thumb/image/image.h"

typedef struct LinkOptions {
    const Board *board;
    const void *runtime;  // one relocatable ELF object, aligned to 4 bytes
    size_t runtime_size;
    bool shares_pools;  // whether neighbouring routines may use one literal pool
} LinkOptions;

typedef struct Linker Linker;

// Joins the assembly's symbols to the runtime's, reports those that are missing, and drops from the assembly the
// routines that nothing reaches. The caller may then rewrite the rest. Allocates in the assembly's arena.
Linker *begin_link(Assembly *assembly, const LinkOptions *options, Log *log);

// Places what the assembly now reaches. A program too large for the board is reported to the log; its image is still
// returned, so that its sizes can be shown, but must not be written or run.
Image *finish_link(Linker *linker);
