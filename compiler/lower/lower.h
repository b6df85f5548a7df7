// Lowering: the checked syntax trees of a whole program to its IR.
//
// Only what the top-level code can reach is lowered: a function once it is named, and a method once its class has an
// instance and its name is used. Library code is checked at that moment too.
#pragma once

#include "compiler/check/check.h"
#include "compiler/ir/ir.h"
#include "compiler/lower/platform.h"

typedef struct LowerOptions {
    bool bulk_copy;  // use the natives that `//% bulk=` names
    Platform *platform;
} LowerOptions;

// The files' top-level code runs in the order given. The program is of no use if the log has gained an error.
Program *lower_program(Arena *arena, Names *names, Log *log, Checker *checker, Node *const *files, int file_count,
                       const LowerOptions *options);
