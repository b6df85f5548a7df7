// Tells the linker, which bounds the stack, whom each function may call through a register or through the runtime.
#pragma once

#include "thumb/emit/emitter.h"

// After the tables, so that every wrapper exists.
void list_indirect_calls(Emitter *emitter);
