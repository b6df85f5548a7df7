// The flow of control between steps.
#pragma once

#include "thumb/emit/machine.h"

// Steps that control enters only at the first, and leaves only after the last.
typedef struct Stretch {
    int first, end;
    IntList predecessors;
} Stretch;
typedef LIST(Stretch) Stretches;

// In the order of the steps. Inside a `try`, every call ends one, and may go on to the handler.
Stretches find_stretches(Arena *arena, const MachineCode *machine);
