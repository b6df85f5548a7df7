// --assert-facts: checks each value against its fact at run time, and each index that was proved in bounds.
#pragma once

#include "compiler/ir/ir.h"
#include "compiler/passes/options.h"

void insert_assertions(Program *program, const CompileOptions *options);
