// Makes one virtual register of two that a copy joins, wherever they are never live together.
//
// Needs: live ranges, which it keeps right.
#pragma once

#include "thumb/emit/machine.h"

void coalesce_copies(MachineCode *machine);
