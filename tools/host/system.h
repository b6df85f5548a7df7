// Where the host keeps things, waiting, and the stack.
#pragma once

#include "compiler/support/text.h"

// Each gives NULL if there is none.
const char *home_folder(Arena *arena);
const char *user_cache_folder(Arena *arena);  // that all programs share

// The folders at which a board's USB drive could be mounted just now.
Strings drive_folders(Arena *arena);

void wait_milliseconds(int milliseconds);

// Every stage recurses over the program, so a command's work is done inside this. Gives NULL, or else why it was not.
const char *call_with_deep_stack(void *(*function)(void *), void *context);
