// What memory an instruction reads and writes, and the same summed up for each function.
//
// Fields and globals are told apart by their Storage, and the contents of arrays and maps by their sites.
#pragma once

#include "compiler/ir/ir.h"

// Sets each function's `effects` and `writes`. Sites are renumbered by inference, so a pass that uses these calls it.
void summarize_effects(Program *program);

StorageSet writes_of(const Instruction *instruction);

// For a load or a `length`.
StorageSet reads_of(const Instruction *instruction);

// What an instruction writes when it makes one of the arrays shorter; and when it changes a length or moves
// the elements in any way.
StorageSet shrinking_of(Fact arrays);
StorageSet resizing_of(Fact arrays);

bool sets_meet(const StorageSet *first, const StorageSet *second);

// Returns whether `set` grew.
bool add_to_set(StorageSet *set, const StorageSet *more);
