// What lies behind a ThumbcBuild. thumbc's own tools look inside, to explain, profile and run what was built.
#pragma once

#include "compiler/check/check.h"
#include "compiler/passes/passes.h"
#include "compiler/project/modules.h"
#include "compiler/project/saved.h"
#include "thumb/image/image.h"
#include "thumb/library/thumbc.h"

// What each stage made. The members from the first stage that failed on are NULL, but for an image that is too large.
typedef struct Compilation {
    Log *log;
    ThumbcOptions options;
    ThumbcProvider provider;
    const Board *board;
    CompileOptions compile;  // a tool may add to these before the first stage
    Files files;
    Files opened_files;  // as the first stage left them
    ProjectOptions loading;
    SavedProject saved;
    uint32_t saved_image_bytes;  // the flash that the image in a saved .hex or .uf2 takes, or 0
    Names names;
    Project *project;
    FileTrees trees;  // the library's first
    Checker *checker;
    Program *program;
    const CountedProgram *counted;
    Assembly *assembly;
    Image *image;
    int next_stage;
} Compilation;

Compilation *compilation_of(ThumbcBuild *build);

// Runs the stages up to and including `last`, or until one of them logs an error. Only thumbc_run() calls this.
void run_stages(Compilation *compilation, ThumbcStage last);
