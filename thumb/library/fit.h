// Which boards a MakeCode project can run on.
#pragma once

#include "compiler/project/project.h"
#include "thumb/boards/boards.h"

bool project_runs_on(Arena *arena, const Project *project, const Board *board);

// Reports why the project cannot run on the board, if it cannot.
void check_fit(Log *log, const Project *project, const Board *board);

// For a Universal Hex. If a package rules the board out, the program becomes one that shows MakeCode's code for that.
void stand_in_if_disabled(Log *log, Project *project, const Board *board);
