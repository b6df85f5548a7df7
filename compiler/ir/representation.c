// The representations that instructions take their operands in.
#include "compiler/ir/representation.h"

#include "compiler/ir/operation.h"

Representation native_representation(NativeType type) {
    if (type == N_DOUBLE) return AS_F64;
    return type != N_VOID && fits_word(fact_of_native_type(type)) ? AS_I32 : AS_TAGGED;
}

Representation operand_representation(const Instruction *instruction, int index) {
    Operation operation = instruction->operation;
    const Storage *storage = storage_of(instruction);
    if (storage)
        return !has_result(instruction) && index == instruction->operands.count - 1 ? storage->representation
                                                                                    : AS_TAGGED;
    switch (operation) {
    case OP_PHI:
    case OP_REFINE: return instruction->representation;
    case OP_NEW: return instruction->class->fields.items[index]->storage.representation;
    case OP_CALL: return instruction->function->parameters.items[index]->representation;
    case OP_CALL_NATIVE: return native_representation(instruction->native->parameters[index]);
    case OP_RETURN: return instruction->block->function->result_representation;
    case OP_SET_BYTE: return index == 2 ? AS_I32 : index ? instruction->domain : AS_TAGGED;
    case OP_CHAR_CODE_AT:
    case OP_GET_ELEMENT:
    case OP_SET_ELEMENT:
    case OP_GET_BYTE: return index == 1 ? instruction->domain : AS_TAGGED;
    default: return instruction->domain;
    }
}
