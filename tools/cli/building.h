// Compiling as an invocation asks, through the library.
#pragma once

#include "thumb/library/compile.h"
#include "tools/cli/invocation.h"

// A build that lives as long as the log's arena, and copies its diagnostics to that log.
typedef struct Build {
    Log *log;
    ThumbcBuild *handle;
    Compilation *compilation;
    int diagnostics_copied;
} Build;

Build *build_program(Log *log, const Invocation *invocation, ThumbcStage last);
void continue_building(Build *build, ThumbcStage last);

// Call it after any other use of the handle. It ends the process if the build ran out of memory or met a bug.
void collect_diagnostics(Build *build, ThumbcStatus status);

// Whether the input is an image to be taken as it is.
bool takes_image(const Invocation *invocation);

// Reads that image, and then sets `build` to NULL, or else builds one. Gives NULL after an error.
Image *obtain_image(Log *log, const Invocation *invocation, Build **build);
