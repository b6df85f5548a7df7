// A dialect: where a program's meaning depends on the tools that it was written for. The checker and lowering ask
// these questions, and compiler/project answers them. A zeroed dialect is plain TypeScript.
#pragma once

#include "compiler/check/symbol.h"

typedef struct Checker Checker;

// How long one pass of a loop must take, on a Cortex-M0 and on a Cortex-M4. Zero where any speed will do.
typedef struct LoopCycles {
    int on_m0, on_m4;
} LoopCycles;

typedef struct Dialect {
    // A `function` inside an instance's method sees that method's `this`, unless `call`, `apply` or `bind` gives one.
    bool functions_see_outer_this;
    // `object.name()` only reads `name`, if that is a getter of type `any`.
    bool ignores_call_of_getter;
    // On a function with a body, `//% helper=` matters only where the function tags a template.
    bool helpers_only_tag;
    // A member may be used on any instance of the class that declares it, whichever subclass the types name.
    bool checks_declaring_class;
    // Giving an array a negative or fractional length does not throw.
    bool takes_any_length;
    // The keys of an object keep their order, and statics are shared with subclasses, without a warning.
    bool expects_static_objects;

    // Each of these may be NULL.

    // Whether a declaration in `container` (NULL: a global) leaves the library's of the same name in force.
    bool (*gives_way_to_library)(const Symbol *container, const Node *declaration);
    // Whether one of the library's overloads is left out.
    bool (*hides_overload)(const Node *declaration);
    // The way out for a program that uses a name which nothing declares, or NULL.
    const char *(*help_without_name)(Arena *arena, const Name *name);
    // For a checked `for`, `while` or `do`.
    LoopCycles (*loop_cycles)(Checker *checker, const Node *loop);
} Dialect;
