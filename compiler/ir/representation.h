// The contract between the pass that chooses representations, the verifier and the emitter.
#pragma once

#include "compiler/ir/ir.h"

static inline bool is_boolean(Fact fact) { return is_only(fact, KINDS_BOOLEAN); }

// Whether an i32 can hold each of its values exactly.
static inline bool fits_word(Fact fact) { return is_int32(fact) || is_uint32(fact) || is_boolean(fact); }

Representation native_representation(NativeType type);

// The representation in which an instruction takes an operand. A constant is made in whichever is asked for.
Representation operand_representation(const Instruction *instruction, int index);
