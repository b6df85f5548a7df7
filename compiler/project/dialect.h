// What MakeCode's programs mean, where that is not what TypeScript's do.
#pragma once

#include "compiler/check/dialect.h"
#include "compiler/project/project.h"

// MakeCode's if the project has a target, and otherwise plain TypeScript.
const Dialect *project_dialect(const Project *project);

extern const char bluetooth_help[];

// The target that declares the names which the checker could not find, or NULL.
const TargetKind *target_with_missing_names(Names *names, const Log *log);
