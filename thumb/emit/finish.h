// Turns allocated steps into the routine's instructions: the frame, the moves around calls, and the stubs.
//
//     | stack arguments | saved registers, lr | locals and spills | arguments for calls | <- sp
#pragma once

#include "thumb/emit/machine.h"

// Gives the argument registers that the routine leaves as it found them.
unsigned finish_routine(Assembly *assembly, MachineCode *machine);
