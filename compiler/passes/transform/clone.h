// Gives each call of a generic function a copy of its own, so that inference does not mix its callers' values.
//
// Generic are the library's functions that move values in and out of containers or call them, and any short function
// that is handed a closure and calls it in a loop. Code folding takes back the copies that come out the same.
#pragma once

#include "compiler/ir/ir.h"
#include "compiler/passes/options.h"

void clone_generic_functions(Program *program, const CompileOptions *options);
