// Chooses between the runtime's two ways to turn a boxed number into text.
#pragma once

#include "thumb/emit/emitter.h"

// Whether the program seems to link the one for fractions, which then serves for all. Either gives the right text.
bool links_general_printer(const Emitter *emitter);

// For an OP_TO_STRING.
NativeId text_native(const Emitter *emitter, const Instruction *conversion);
