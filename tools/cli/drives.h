// The USB drive that a board shows, and what its files say.
#pragma once

#include "tools/cli/invocation.h"

typedef struct Drive {
    const char *folder;
    const Board *board;
} Drive;

// The one drive that --drive and --board leave. Returns whether there is one, having reported why not.
bool find_drive(Log *log, const Invocation *invocation, Drive *drive);

// The path of a file in the drive's root, whose name is given in capitals, or NULL if it is not there.
const char *drive_file(Arena *arena, const char *folder, const char *name);

// What follows the label on a line of that file, or NULL. With the label "" it is the first line.
const char *drive_fact(Arena *arena, const char *folder, const char *name, const char *label);
