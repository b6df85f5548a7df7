// Finding the packages that a project depends on.
#pragma once

#include "compiler/project/project.h"
#include "compiler/project/upgrades.h"

// The version of a repository that all of a project gets.
typedef struct VersionChoice {
    const char *repository, *tag;
    bool is_in_use;
} VersionChoice;

typedef LIST(VersionChoice *) VersionChoices;

typedef struct Loader {
    Log *log;
    Arena *arena;
    Files *files;
    Names *names;
    const ProjectOptions *options;
    Project *project;
    Package *root;
    bool has_sought_target;
    Upgrades upgrades;  // none until there is a target
    Table by_name;      // a variant is here under its id and, replacing the plain package, under its name
    Packages found;     // all but the root
    VersionChoices choices;
    bool is_outdated;  // a choice changed after it was used
} Loader;

// NULL unless the project depends on it.
Package *find_package(const Loader *loader, const char *name);

// Loads the target when first asked. Gives NULL after an error.
const Target *need_target(Loader *loader, Span needed_at);

// Reads the pxt.json of every package that the root needs. Afterwards each Dependency that counts has its package.
void resolve_dependencies(Loader *loader);
