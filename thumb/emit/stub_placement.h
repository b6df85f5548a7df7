// The last steps for a routine: shortens its chains of branches, and finds room for its stubs.
#pragma once

#include "thumb/asm/assembly.h"

// Code that the main line only branches to. It starts with a label.
typedef struct Stub {
    ThumbInstructions code;
    int resume;   // the label in the main line that follows its group
    bool is_hot;  // the main line must not have to jump over it
} Stub;
typedef LIST(Stub) StubList;

void place_stubs(Arena *scratch, Assembly *assembly, ThumbRoutine *routine, ThumbInstructions code, StubList stubs);
