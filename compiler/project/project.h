// What a command's inputs stand for: source files in the order that they run, and their assets.
#pragma once

#include "compiler/project/natives.h"
#include "compiler/project/resources.h"
#include "compiler/project/target.h"

typedef struct ProjectOptions {
    Strings inputs;               // .ts files, or one folder with a pxt.json
    const char *makecode;         // the target's folder, or NULL to look for one
    bool has_boot_configuration;  // the board's boot loader has the values that the project's `config` leaves out
    const char *hardware;         // the variant of the package `hw` that stands for the board, such as "hw---n3"
    const char *target;           // the id of the target that the input is known to be for, or NULL
    const char *saved_version;    // of the editor that saved it, for a pxt.json that does not say; or NULL
    Strings without_natives;      // namespaces of shims
    bool keeps_old_code;          // do not apply the target's upgrades to the project's code
} ProjectOptions;

typedef struct Project {
    const char *name;      // from pxt.json, or else of the last file without its extension
    const Target *target;  // NULL if it uses no package of MakeCode's
    const Package *root;
    Packages packages;  // in the order that they run
    Sources sources;
    Resources resources;
    PackageNatives natives;
    Strings without_natives;
    bool has_boot_configuration;   // as in the options
    bool adds_shield;              // one of the packages drives a display shield
    const char *saved_version;     // of the editor that last saved it, or NULL
    bool is_stand_in;              // the sources are not the project's, but a program that shows an error
    bool is_upgraded;              // the target's upgrades changed some of the code
    const char *enclosing_folder;  // of loose files that lie beside a pxt.json, or NULL
} Project;

// Files given with a target get the packages of a new project. Mistakes go to the log.
Project *load_project(Files *files, Names *names, const ProjectOptions *options);
