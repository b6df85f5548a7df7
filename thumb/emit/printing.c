// The general printer comes with any conversion of a value that may be a fraction or an object. Hot code gets it
// too, since the other is slower: twice on a number of ten digits, and fifty times on the largest.
#include "thumb/emit/printing.h"

#include "compiler/ir/graph.h"
#include "compiler/ir/operation.h"

static bool is_whole_or_undefined(Fact fact) { return is_only(fact, (KINDS_NUMBER & ~KIND_FRACTION) | KIND_UNDEFINED); }

static bool uses_general_printer(const Instruction *instruction) {
    switch (instruction->operation) {
    case OP_TO_STRING:
        return instruction->domain != AS_I32 &&
               (is_hot(instruction->block) || !is_whole_or_undefined(operand(instruction, 0)->fact));
    case OP_ADD: return may_be(instruction->fact, KIND_STRING);
    case OP_CALL_NATIVE:
        return instruction->native->flow & CONVERTS ||
               (instruction->native->result == N_STRING && instruction->native->parameters[0] == N_DOUBLE);
    case OP_GET_KEYED:
    case OP_SET_KEYED:
    case OP_HAS_KEY:
    case OP_DELETE_KEY: return true;
    default: return is_converting(instruction->operation) && runs_code(instruction);
    }
}

bool links_general_printer(const Emitter *emitter) {
    FOR_EACH (const Function *, function, emitter->reach->live)
        FOR_EACH (const Block *, block, function->blocks)
            FOR_EACH_INSTRUCTION (instruction, block)
                if (uses_general_printer(instruction)) return true;
    return false;
}

NativeId text_native(const Emitter *emitter, const Instruction *conversion) {
    Fact fact = operand(conversion, 0)->fact;
    if (conversion->domain == AS_I32) return NATIVE_int32_to_string;
    if (is_whole_or_undefined(fact) && !emitter->has_general_printer) return NATIVE_whole_to_string;
    if (is_only(fact, KINDS_NUMBER)) return NATIVE_number_to_string;
    return may_be(fact, KINDS_TRACKED) ? NATIVE_value_to_string : NATIVE_primitive_to_string;
}
