// The way from a command's inputs to an image.
#pragma once

#include "compiler/check/check.h"
#include "compiler/passes/passes.h"
#include "compiler/project/modules.h"
#include "thumb/image/image.h"
#include "tools/cli/invocation.h"

typedef enum Stage { STAGE_LOAD, STAGE_CHECK, STAGE_LOWER, STAGE_OPTIMIZE, STAGE_EMIT, STAGE_LINK, STAGE_COUNT } Stage;

// What each stage made. The members from the first stage that failed on are NULL, but for an image that is too large.
typedef struct Compilation {
    Log *log;
    const Invocation *invocation;
    Names names;
    Project *project;
    FileTrees files;  // the library's first
    Checker *checker;
    Program *program;
    const CountedProgram *counted;
    Assembly *assembly;
    Image *image;
    Stage next_stage;
    bool keeps_old_code;
} Compilation;

// Runs the stages up to and including `last`, or until one of them logs an error.
Compilation *compile(Log *log, const Invocation *invocation, Stage last);
void continue_compiling(Compilation *compilation, Stage last);

// The image of the inputs, which are a program or one image file, with the invocation's settings in its header.
// Gives NULL after an error. `compilation` gets NULL for an image file.
Image *obtain_image(Log *log, const Invocation *invocation, Compilation **compilation);
