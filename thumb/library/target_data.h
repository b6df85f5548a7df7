// The micro:bit's font and built-in sounds. They belong to MakeCode, so they are read from its simulator in the npm
// package, and the runtime only names them (runtime/makecode/microbit/package_data.h).
#pragma once

#include "compiler/project/target.h"
#include "thumb/asm/assembly.h"

// Like all data, each takes flash only if the program reaches it.
void define_target_data(Files *files, Assembly *assembly, const Target *target);
