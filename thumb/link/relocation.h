// The relocations of "ELF for the Arm Architecture" that Thumb code needs.
#pragma once

#include "compiler/support/base.h"

bool is_known_relocation(unsigned type);

// How many bytes it changes; 0 if it is unknown.
int relocation_size(unsigned type);

// Applies a known relocation to the bytes that will lie at `address`. `target` carries the Thumb bit of a function.
// Returns false if that is beyond a branch's reach.
bool apply_relocation(unsigned type, uint8_t *bytes, uint32_t address, uint32_t target);
