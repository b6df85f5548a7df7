// The linker: an assembly, the runtime and the objects of packages become an image. runtime/linking.h is its contract
// with the runtime.
#pragma once

#include "compiler/support/log.h"
#include "thumb/image/image.h"
#include "thumb/link/archive.h"

// Compiled from one file of a package. Its constructors run, and of the rest only what is reached is kept.
typedef struct LinkObject {
    const char *title;  // for messages: "motor.cpp of the extension 'robot'"
    Span reached_from;  // where the program first needs it
    const void *bytes;
    size_t size;
} LinkObject;

typedef struct LinkOptions {
    const Board *board;
    const void *runtime;  // one relocatable ELF object
    size_t runtime_size;
    LIST(const LinkObject *) objects;
    LIST(Archive) libraries;  // sound ones, searched in order for what the objects lack
    bool shares_pools;        // whether neighbouring routines may use one literal pool
} LinkOptions;

typedef struct Linker Linker;

// Joins the assembly's symbols to the others', reports those that are missing, and drops from the assembly the
// routines that nothing reaches. The caller may then rewrite the rest. Allocates in the assembly's arena.
Linker *begin_link(Assembly *assembly, const LinkOptions *options, Log *log);

// Places what the assembly now reaches. A program too large for the board is reported to the log; its image is still
// returned, so that its sizes can be shown, but must not be written or run.
Image *finish_link(Linker *linker);
