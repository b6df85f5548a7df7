// A platform: what shims and literals mean, beyond the language. Lowering asks these questions, and compiler/project
// answers them.
#pragma once

#include "compiler/ir/build.h"
#include "compiler/syntax/tree.h"

typedef struct Body Body;
typedef struct Lowering Lowering;
typedef struct Shim Shim;

typedef struct Platform {
    const char *image_interface;  // the global interface that declares the members of images, or NULL

    // Before any of the program's code, and after all of it.
    void (*begin_program)(Body *top_level);
    void (*finish_program)(Lowering *lowering);

    // Told of each string that the program holds.
    void (*note_text)(Lowering *lowering, const Name *text);

    // Fills in what the shim's name means, if it means anything.
    void (*resolve_shim)(Lowering *lowering, Shim *shim);
    // The way out for a call of a shim that means nothing, or NULL.
    const char *(*help_without_shim)(Lowering *lowering, const Shim *shim);
    // The values that follow a shim's name in brackets.
    InstructionList (*fixed_arguments)(Body *body, const Shim *shim);

    // A template that a shim tags, and the first argument of a shim that is marked `imageLiteral`.
    Instruction *(*tagged_literal)(Body *body, Node *template, const Shim *shim);
    Instruction *(*picture_literal)(Body *body, Node *argument);
} Platform;
