// In hot loops, spells out the natives that reach one pixel, one character or one number of a buffer, as arithmetic and
// bytes.
//
// Needs:  heat, and facts for the formats. Inference must follow, as the new values have only general facts.
// Leaves: what depends on the image or the buffer alone ahead of the range test, where `hoist` can take it.
#pragma once

#include "compiler/ir/ir.h"
#include "compiler/passes/options.h"

void expand_natives(Program *program, const CompileOptions *options);
