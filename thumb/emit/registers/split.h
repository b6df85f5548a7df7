// Gives a value that has no register of its own short-lived ones, called pieces, where the code needs it.
//
// Constants, arguments on the stack and spilled values are all handled alike. A piece serves an innermost hot loop, or
// a run of code without labels and calls, or one group; a piece that finds no register is split again, more finely.
// Every write goes through to the value's home at once, so the home is always right and edges need no care.
#pragma once

#include "thumb/emit/machine.h"

// Rewrites the mentions of every virtual register that is marked as displaced, and clears the mark.
void split_displaced(MachineCode *machine);
