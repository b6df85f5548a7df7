// Puts the arrays and records that hold only constants, and that nothing changes, in flash.
//
// Needs:  facts with sites, and representations. No later pass may copy an allocation or change its operands.
// Leaves: Instruction.is_frozen on such allocations, which the emitter takes for constants.
// Sound because no store can reach the object's site; and one object can stand for all that the allocation makes, since
// it runs only once or nothing can tell its objects apart.
#pragma once

#include "compiler/ir/ir.h"
#include "compiler/passes/options.h"

void freeze_literals(Program *program, const CompileOptions *options);
