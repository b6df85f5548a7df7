// The first stage: a saved or published project becomes a folder in memory.
#pragma once

#include "thumb/library/compile.h"

// By its extension: .hex, .uf2, .png or .mkcd.
bool is_saved_file_name(const char *path);

// If the input is such a project, fills `saved` and points `loading` at its folder.
void open_input(Compilation *compilation);
