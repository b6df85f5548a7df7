// Gives object literals that are used as records a class of their own, with a field for each key.
#pragma once

#include "compiler/ir/ir.h"
#include "compiler/passes/options.h"

// Literals that meet at an access share a class where they can, so that the access finds one field.
//
// Needs:  inferred facts.
// Leaves: facts that are wrong, if it returns true: they must be inferred again before anything reads them.
// Sound because a literal stays a map if anything could tell the difference: a deletion, a write by a computed key, a
// test for maps, a native that looks inside, or a member that maps inherit. Only one whose keys nothing lists or tests
// gets fields for keys that it starts without, and those read as undefined either way.
bool give_shapes(Program *program);
