// pxt_modules: copies of a project's packages on disk, where a code editor finds them.
#pragma once

#include "tools/cli/building.h"

// Loads the project in the folder, with its packages. Gives NULL, having said why, if the folder is none.
Compilation *load_project_folder(Log *log, const Invocation *invocation, const char *folder);

// Whether install_packages() has been used on the folder.
bool has_installed_packages(Arena *arena, const char *folder);

void install_packages(Log *log, Compilation *compilation, const char *folder);
