// The half of the initialization pass that follows each new object until all its fields are stored.
#pragma once

#include "compiler/ir/ir.h"

// Sets is_initialized on the fields that no object can show before they are stored.
//
// Sound because until it escapes, an object is seen only by the calls that it is passed to, and those are followed.
// Once it has escaped, any load of a missing field by any code that may run counts against that field; and a throw, a
// wait, a call to unknown code or the end of the allocating function counts against them all.
void prove_fields_initialized(Program *program);
