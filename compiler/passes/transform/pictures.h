// Packs literal pictures into the form that the runtime draws straight from flash (runtime/makecode/image/format.h).
//
// A packed picture takes no heap, but is slower to draw and to read. So only the large pictures of MakeCode's own
// packages are always packed, which belong to menus; the program's follow as far as it needs the room.
//
// Needs:  no facts; it must run before they are inferred.
// Leaves: Program.has_picture_to_pack.
// Sound because every native takes a packed image, and the facts keep the code that reaches pixels in line from one.
#pragma once

#include "compiler/ir/ir.h"
#include "compiler/passes/options.h"

void pack_pictures(Program *program, const CompileOptions *options);
