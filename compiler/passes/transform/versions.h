// Versioning: gives a hot region a fast copy that runs while its numbers are small integers and its indexes in range.
// The original stays as the general version, which is then cold, and so compiled for size.
//
// Needs:  facts, and heat.
// Leaves: facts that say nothing of the guards, if it returns true: only inferring them again makes the copy fast.
// Sound because the copy does what the original does, and a guard that fails goes on in the original at a point that
// the copy has passed and has done nothing visible since.
#pragma once

#include "compiler/ir/ir.h"

bool make_versions(Program *program);
