// The extensions whose C++ or assembly is not compiled, because the runtime has the same natives.
#pragma once

#include "compiler/project/package.h"

struct Replacement {
    const char *name;  // in its own pxt.json, whatever a project calls it
    const char *file;  // one that it lists, which tells it from another package of that name
    bool has_shield;   // a program that uses it runs with a display shield
};

// NULL if the package is none of them.
const Replacement *find_replacement(Arena *arena, const Package *package);
