// --watch: the files that a command read, and waiting for one of them to change.
#pragma once

#include "compiler/support/text.h"

typedef struct WatchedFile {
    const char *path;
    uint64_t stamp;
} WatchedFile;

typedef struct Watch {
    Arena *arena;
    LIST(WatchedFile) files;
} Watch;

// Call it before reading the file, or on finding that it is missing. The watch may be NULL.
void watch_file(Watch *watch, const char *path);

bool has_changed(const Watch *watch);
void wait_for_change(const Watch *watch);
