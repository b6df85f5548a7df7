// What a project's shims and literals mean to lowering.
#pragma once

#include "compiler/lower/platform.h"
#include "compiler/project/project.h"

// It serves one run of lower_program().
Platform *project_platform(Arena *arena, Project *project);
