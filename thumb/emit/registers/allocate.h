// Register allocation: gives every virtual register a real one, or a place in the frame.
//
// The longest-lived choose first, and one that is used more densely may evict them. Whatever is left without a register
// is split into pieces (split.h), and the round is played again.
#pragma once

#include "thumb/emit/machine.h"

void allocate_registers(MachineCode *machine);
