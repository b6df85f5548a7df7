// Starting other programs. No shell is involved. A function that can fail gives NULL, or else the reason.
#pragma once

#include "compiler/support/text.h"

// Its absolute path, by the search path; NULL if it is not installed.
const char *find_program(Arena *arena, const char *name);

// A new, empty folder that only this user can enter.
const char *make_temporary_folder(Arena *arena, const char **folder);

// Runs the program in that folder, with no input and in the C locale, and waits for it. All that it prints goes to the
// file `output`, which is relative to the folder.
const char *run_program(Arena *arena, const char *path, Strings arguments, const char *folder, const char *output,
                        bool *succeeded);
