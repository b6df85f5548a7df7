// The files built into thumbc, so that it needs nothing beside it once installed.
#pragma once

#include "compiler/support/base.h"

// The paths are runtime/lib/NAME.ts, in order of name, and runtime/BOARD.o (see runtime/runtime.mk).
typedef struct EmbeddedFile {
    const char *path;
    const char *bytes;  // read-only and 8-byte aligned; a NUL follows them
    size_t size;
} EmbeddedFile;

extern const EmbeddedFile embedded_files[];
extern const int embedded_file_count;

const EmbeddedFile *embedded_file(const char *path);
