// What a command's inputs stand for: source files in the order that they run, and their assets.
#pragma once

#include "compiler/project/resources.h"
#include "compiler/project/target.h"
#include "compiler/support/files.h"

typedef struct Project {
    const char *name;      // from pxt.json, or else of the last file without its extension
    const Target *target;  // NULL if it uses no package of MakeCode's
    LIST(const Source *) sources;
    Resources resources;
} Project;

// The inputs are .ts files or one folder with a pxt.json. `makecode` is the target's folder, or NULL to look for one.
// Files given with a target get the packages of a new project. Mistakes go to the log.
// `hardware` is the variant of Arcade's package `hw` that stands for the board, or NULL for the simulator's.
Project *load_project(Log *log, Names *names, Strings inputs, const char *makecode, const char *hardware);
