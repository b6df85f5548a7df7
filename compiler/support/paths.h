// Paths as text. Nothing here looks at a disk.
#pragma once

#include "compiler/support/text.h"

bool is_absolute_path(const char *path);

// What follows the last slash, and what precedes it ("" if there is none).
const char *path_name(const char *path);
const char *path_folder(Arena *arena, const char *path);

// `path` as seen from `folder`, which may be "".
const char *join_path(Arena *arena, const char *folder, const char *path);

// Without "." and doubled slashes, and with ".." only at the start of a relative path.
const char *simplify_path(Arena *arena, const char *path);

// Whether a name from someone else's file stays inside the folder that it is joined to, on any system, and out of
// git's own folder, whose files git would run.
bool is_confined_path(const char *path);
