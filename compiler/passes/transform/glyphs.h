// Cuts a font down to ASCII, where no other character can be drawn with it.
//
// A font is a constant buffer in an object literal of one of MakeCode's own packages. It is a table of glyphs in
// order, each after its character's code, and starts with all of printable ASCII.
//
// Needs:  facts with sites, and literals that are still maps and accesses that are still by name.
// Sound because the table is cut only if nothing but MakeCode's own code can get at it, which only ever looks up the
// characters of a string there, and every string in the functions that do so is ASCII.
#pragma once

#include "compiler/ir/ir.h"
#include "compiler/passes/options.h"

void drop_unused_glyphs(Program *program, const CompileOptions *options);
