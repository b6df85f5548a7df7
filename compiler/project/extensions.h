// Extensions that are published elsewhere: which version of each a project gets, and where its files are.
#pragma once

#include "compiler/project/dependencies.h"

// The file in which `thumbc install` says what it put in a folder of pxt_modules.
#define INSTALLED_MARKER ".installed"

// Call this for all of a package's dependencies before any is located. If that raises the version of a repository
// that is already in use, the loader is marked as outdated.
void note_wanted_version(Loader *loader, Dependency dependency);

// What a "github:" or "pub:" dependency comes to, or NULL for any other.
const char *chosen_reference(Loader *loader, Dependency dependency);

// Whether `thumbc install` put something else than that reference in the folder.
bool is_stale_copy(Loader *loader, const char *folder, const char *reference);

// Makes the folder hold the package. Returns whether it could, having reported why not.
bool mount_published(Loader *loader, const char *folder, const char *reference, Span named_at);

// The same for a "pkg:" dependency, whose files are in a JSON file of the project.
bool mount_packed(Loader *loader, const char *folder, Dependency dependency);
