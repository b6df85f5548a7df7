#pragma once

#include "compiler/support/arena.h"

// The qualified name in a C++ symbol, without its parameters or template arguments: "pins::allocSPI" for
// "_ZN4pins8allocSPIEv". Any other symbol is given back as it is.
const char *readable_name(Arena *arena, const char *symbol);
