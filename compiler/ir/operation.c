// Reads the table of operations.
#include "compiler/ir/operation.h"

#include "compiler/ir/calls.h"
#include "compiler/ir/program.h"

typedef enum Result {
    RESULT_NOTHING,
    RESULT_ANYTHING,
    RESULT_SUM,
    RESULT_NUMBER,
    RESULT_INT32,
    RESULT_UINT32,
    RESULT_LENGTH,
    RESULT_BYTE,
    RESULT_BOOLEAN,
    RESULT_STRING,
    RESULT_OBJECT,
    RESULT_FUNCTION,
    RESULT_ARRAY,
    RESULT_MAP,
} Result;

enum { ANY = ANY_OPERAND_COUNT, CONVERTING = 1 << 16 };

static const struct {
    const char *name;
    int operand_count;
    Payload payload;
    Result result;
    unsigned effects, traits;
} operations[OPERATION_COUNT] = {
#define OPERATION_ROW(enumerator, name, operand_count, payload, result, effects, traits) \
    [enumerator] = {name, operand_count, PAYLOAD_##payload, RESULT_##result, effects, traits},
#define FAMILY_ROWS(family, type, rows) rows(OPERATION_ROW)
    OPERATION_FAMILIES(FAMILY_ROWS)};

Family family_of(Operation operation) {
#define OPERATION_CASE(enumerator, ...) case enumerator:
#define FAMILY_CASES(family, type, rows) rows(OPERATION_CASE) return family;
    switch (operation) {
        OPERATION_FAMILIES(FAMILY_CASES)
    case OPERATION_COUNT: break;
    }
    BUG("unknown operation");
}

bool has_trait(Operation operation, Trait trait) { return operations[operation].traits & trait; }

bool is_operator(Operation operation) {
    return is_converting(operation) || is_test(operation) || family_of(operation) == FAMILY_TEXT;
}

const char *operation_name(Operation operation) { return operations[operation].name; }
int operand_count_of(Operation operation) { return operations[operation].operand_count; }
Payload payload_of(Operation operation) { return operations[operation].payload; }
bool is_converting(Operation operation) { return operations[operation].effects == CONVERTING; }
bool has_result(const Instruction *instruction) { return operations[instruction->operation].result != RESULT_NOTHING; }

Storage *storage_of(const Instruction *instruction) {
    switch (payload_of(instruction->operation)) {
    case PAYLOAD_LOCAL: return &instruction->local->storage;
    case PAYLOAD_GLOBAL: return &instruction->global->storage;
    case PAYLOAD_FIELD: return &instruction->field->storage;
    default: return NULL;
    }
}

Fact fact_of_native_type(NativeType type) {
    switch (type) {
    case N_VOID: return fact_of_kinds(KIND_UNDEFINED);
    case N_VALUE: return fact_of_kinds(KINDS_ALL);
    case N_BOOLEAN: return fact_of_kinds(KINDS_BOOLEAN);
    case N_INT: return fact_of_integers(INT32_MIN, INT32_MAX);
    case N_UINT: return fact_of_integers(0, UINT32_MAX);
    case N_SIZE: return fact_of_integers(0, LENGTH_LIMIT);
    case N_INDEX: return fact_of_integers(-1, LENGTH_LIMIT);
    case N_DOUBLE:
    case N_NUMBER: return fact_of_kinds(KINDS_NUMBER);
    case N_STRING: return fact_of_kinds(KIND_STRING);
    case N_BUFFER: return fact_of_kinds(KINDS_BUFFER);
    case N_IMAGE: return fact_of_kinds(KIND_IMAGE);
    case N_ANY_IMAGE: return fact_of_kinds(KINDS_IMAGE);
    case N_ARRAY: return fact_of_kinds(KIND_ARRAY);
    case N_MAP: return fact_of_kinds(KIND_MAP);
    case N_FUNCTION: return fact_of_kinds(KIND_FUNCTION);
    case N_OPTIONAL_BUFFER: return fact_of_kinds(KINDS_BUFFER | KINDS_NULLISH);
    case N_OPTIONAL_IMAGE: return fact_of_kinds(KIND_IMAGE | KINDS_NULLISH);
    }
    BUG("unknown native type");
}

Fact general_fact(const Instruction *instruction) {
    switch (instruction->operation) {
    case OP_CALL_NATIVE: return fact_of_native_type(instruction->native->result);
    case OP_CHECK_CLASS: return fact_within(operand(instruction, 0)->fact, kinds_of_class(instruction->access.class));
    case OP_CHECK_PRESENT: return fact_without(operand(instruction, 0)->fact, KINDS_NULLISH);
    case OP_REFINE: return operand(instruction, 0)->fact;
    default: break;
    }
    switch (operations[instruction->operation].result) {
    case RESULT_NOTHING: return fact_of_kinds(KIND_UNDEFINED);
    case RESULT_ANYTHING: return fact_of_kinds(KINDS_ALL);
    case RESULT_SUM: return fact_of_kinds(KINDS_NUMBER | KIND_STRING);
    case RESULT_NUMBER: return fact_of_kinds(KINDS_NUMBER);
    case RESULT_INT32: return fact_of_native_type(N_INT);
    case RESULT_UINT32: return fact_of_native_type(N_UINT);
    case RESULT_LENGTH: return fact_of_native_type(N_SIZE);
    case RESULT_BYTE: return fact_of_integers(0, UINT8_MAX);
    case RESULT_BOOLEAN: return fact_of_kinds(KINDS_BOOLEAN);
    case RESULT_STRING: return fact_of_kinds(KIND_STRING);
    case RESULT_OBJECT: return fact_of_kinds(KIND_INSTANCE);
    case RESULT_FUNCTION: return fact_of_kinds(KIND_FUNCTION);
    case RESULT_ARRAY: return fact_of_kinds(KIND_ARRAY);
    case RESULT_MAP: return fact_of_kinds(KIND_MAP);
    }
    BUG("unknown result");
}

bool is_number_type(NativeType type) { return is_only(fact_of_native_type(type), KINDS_NUMBER); }

bool converts_object(const Instruction *instruction, int index) {
    if (!may_be(operand(instruction, index)->fact, KINDS_TRACKED)) return false;
    switch (instruction->operation) {
    case OP_LOOSE_EQUAL: return may_be(operand(instruction, 1 - index)->fact, KINDS_PRIMITIVE & ~KINDS_NULLISH);
    case OP_CALL_NATIVE:
        return instruction->native->flow & CONVERTS || is_number_type(instruction->native->parameters[index]);
    case OP_GET_KEYED:
    case OP_SET_KEYED:
    case OP_HAS_KEY:
    case OP_DELETE_KEY:
    case OP_CHAR_CODE_AT: return index == 1;
    case OP_SET_BYTE: return index == 2;
    default: return is_converting(instruction->operation);
    }
}

// Its wrapper makes the array for a rest parameter.
static Effects effects_of_calling(const Function *callee) {
    return callee->effects | (callee->has_rest ? ALLOCATES : PURE);
}

int fixed_length(Instruction *object) {
    object = underlying(object);
    if (is_constant(object)) return object->constant.kind == CONSTANT_BUFFER ? (int)object->constant.text->length : -1;
    if (object->operation != OP_CALL_NATIVE || object->native != &natives[NATIVE_buffer_new]) return -1;
    Fact size = operand(object, 0)->fact;
    return is_integer_in(size, 0, LENGTH_LIMIT) && size.low == size.high ? (int)size.low : -1;
}

Effects effects_of(const Instruction *instruction) {
    Operation operation = instruction->operation;
    for (int i = 0; i < instruction->operands.count; i++)
        if (converts_object(instruction, i)) return RUNS_CODE;
    Effects effects = is_converting(operation) ? PURE : (Effects)operations[operation].effects;
    switch (operation) {
    case OP_CALL:
    case OP_CALL_VIRTUAL:
    case OP_CALL_VALUE:
        if (!has_known_callees(instruction)) return effects;
        effects = PURE;
        for (int i = callee_count(instruction) - 1; i >= 0 && effects != RUNS_CODE; i--)
            effects |= effects_of_calling(callee_at(instruction, i));
        return effects;
    case OP_CALL_NATIVE: return instruction->native->effects;
    case OP_SET_ELEMENT: return instruction->in_bounds ? WRITES_ITEMS : effects;
    case OP_LENGTH: return may_be(operand(instruction, 0)->fact, KIND_ARRAY) ? effects : PURE;
    default: return effects;
    }
}

bool is_observable(const Instruction *instruction) {
    if (instruction->operation == OP_RECEIVER) return false;
    return is_terminator(instruction->operation) || effects_of(instruction) & ~(READS_FIELDS | READS_ITEMS | ALLOCATES);
}
