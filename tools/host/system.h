// Where the host keeps things, and waiting.
#pragma once

#include "compiler/support/text.h"

// Each gives NULL if there is none.
const char *home_folder(Arena *arena);
const char *user_cache_folder(Arena *arena);  // that all programs share

// The folders at which a board's USB drive could be mounted just now.
Strings drive_folders(Arena *arena);

void wait_milliseconds(int milliseconds);
