// Lets `text += piece` in a hot loop change the string in place, where nothing else can ever see the old text.
//
// Needs:  representations; and no later pass may move or reuse an instruction that takes a string.
// Sound because the string was made for this value alone, has been handed to nothing before, and is not looked at
// after.
#pragma once

#include "compiler/ir/ir.h"
#include "compiler/passes/options.h"

void append_in_place(Program *program, const CompileOptions *options);
