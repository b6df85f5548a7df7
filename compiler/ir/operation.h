// What the table of operations (operations.def) says about an instruction.
#pragma once

#include "compiler/ir/ir.h"

// Which member of an instruction's union is in use.
typedef enum Payload {
    PAYLOAD_NONE,
    PAYLOAD_CONSTANT,
    PAYLOAD_RELATION,
    PAYLOAD_LOCAL,
    PAYLOAD_GLOBAL,
    PAYLOAD_FIELD,
    PAYLOAD_CLASS,
    PAYLOAD_FUNCTION,
    PAYLOAD_NATIVE,
    PAYLOAD_DISPATCH,
    PAYLOAD_ACCESS,
    PAYLOAD_BOUNDS,
} Payload;

enum { ANY_OPERAND_COUNT = -1 };

#define FAMILY_ENUMERATOR(family, type, rows) family,
typedef enum Family { OPERATION_FAMILIES(FAMILY_ENUMERATOR) } Family;

// Each family has an enum of just its own operations, such as BitwiseOperation. A switch on
// (BitwiseOperation)operation needs no default, so the C compiler names any member that it leaves out.
#define FAMILY_MEMBER(enumerator, ...) MEMBER_##enumerator = (enumerator),
#define FAMILY_ENUM(family, type, rows) typedef enum type { rows(FAMILY_MEMBER) } type;
OPERATION_FAMILIES(FAMILY_ENUM)

typedef enum Trait {
    ON_DOUBLES = 1 << 0,  // it is computed on raw doubles when an operand is one
    WRAPS = 1 << 1,       // on integers, the low 32 bits of its result follow from those of its operands
    COMMUTES = 1 << 2,    // on numbers
    ROUNDS = 1 << 3,      // it takes one number to a whole one
    ORDERS = 1 << 4,      // a comparison that is not an equality
    BY_NAME = 1 << 5,     // an access to Access.member
    LOADS = 1 << 6,       // it gives the same again until the memory that reads_of() names is written
} Trait;

Family family_of(Operation operation);
bool has_trait(Operation operation, Trait trait);

// For the end of a switch that covers a family.
#define NOT_IN_FAMILY(operation) BUG("%s is of another family", operation_name(operation))

const char *operation_name(Operation operation);
int operand_count_of(Operation operation);
Payload payload_of(Operation operation);
bool has_result(const Instruction *instruction);

// Whether its result follows from its operands' values alone, so that it can be folded.
bool is_operator(Operation operation);

// Whether it is an operator that wants primitives.
bool is_converting(Operation operation);

// Whether that operand may be an object that is turned into a string or a number here, which may run its toString.
bool converts_object(const Instruction *instruction, int index);

// Whether a native takes this type as a number.
bool is_number_type(NativeType type);

static inline bool is_terminator(Operation operation) { return family_of(operation) == FAMILY_TERMINATOR; }
static inline bool is_arithmetic(Operation operation) { return family_of(operation) == FAMILY_ARITHMETIC; }
static inline bool is_bitwise(Operation operation) { return family_of(operation) == FAMILY_BITWISE; }
static inline bool is_comparison(Operation operation) { return family_of(operation) == FAMILY_COMPARISON; }
static inline bool is_equality(Operation operation) {
    return is_comparison(operation) && !has_trait(operation, ORDERS);
}
static inline bool is_guard(Operation operation) { return family_of(operation) == FAMILY_GUARD; }
static inline bool is_test(Operation operation) {
    return is_comparison(operation) || family_of(operation) == FAMILY_PREDICATE || is_guard(operation);
}
static inline bool is_conversion(Operation operation) { return family_of(operation) == FAMILY_CONVERSION; }
static inline bool is_member_access(Operation operation) { return has_trait(operation, BY_NAME); }

// Refinements and checks give their first operand.
static inline bool is_alias(const Instruction *value) {
    return value->operation == OP_REFINE || value->operation == OP_CHECK_CLASS || value->operation == OP_CHECK_PRESENT;
}

static inline Instruction *underlying(Instruction *value) {
    while (is_alias(value)) value = operand(value, 0);
    return value;
}

// The place that a load or a store reaches, or NULL for another instruction.
Storage *storage_of(const Instruction *instruction);

// What holds for its result whatever the operands are.
Fact general_fact(const Instruction *instruction);
Fact fact_of_native_type(NativeType type);

// No length is greater: the largest RAM and flash are far smaller.
enum { LENGTH_LIMIT = 1 << 24 };

// Of a buffer that is a constant or was made with one size; otherwise -1.
int fixed_length(Instruction *object);

Effects effects_of(const Instruction *instruction);

// Whether it may do anything at all, as a call to an unknown function or a wait does.
static inline bool runs_code(const Instruction *instruction) {
    return (effects_of(instruction) & RUNS_CODE) == RUNS_CODE;
}

// Whether any of the program's functions may run during it.
static inline bool may_call(const Instruction *instruction) {
    return (family_of(instruction->operation) == FAMILY_CALL && instruction->operation != OP_CALL_NATIVE) ||
           runs_code(instruction);
}

// Whether it must run even if its result is not used.
bool is_observable(const Instruction *instruction);
