// The linker: an assembly and the runtime become an image. runtime/linking.h is its contract with the runtime.
#pragma once

#include "compiler/passes/options.h"
#include "compiler/support/log.h"
#include "thumb/image/image.h"

typedef struct LinkOptions {
    const Board *board;
    const void *runtime;  // one relocatable ELF object, aligned to 4 bytes
    size_t runtime_size;
    CompileOptions compile;
} LinkOptions;

// Rewrites the assembly, and allocates in its arena. A program too large for the board is reported to the log; its
// image is still returned, so that its sizes can be shown, but must not be written or run.
Image *link_image(Assembly *assembly, const LinkOptions *options, Log *log);
