// What the emitter hands to the linker: routines and data, joined by symbols.
//
// Only what the vector table reaches is kept, and the linker decides the order. The address of a routine always carries
// the Thumb bit. Identical routines may be folded into one, so nothing may compare their addresses for identity.
//
// A routine may be of any size and need not save lr: the assembler works out where lr is live, and on ARMv6-M uses `bl`
// for a far jump only where it is not. Elsewhere it jumps through the stack, which keeps every register and flag.
#pragma once

#include "compiler/support/name.h"
#include "compiler/support/source.h"
#include "thumb/asm/instruction.h"

typedef struct ThumbRoutine ThumbRoutine;
typedef struct ThumbData ThumbData;

// At most one of routine, data and is_constant defines it. If none does, the runtime must.
struct LinkSymbol {
    const char *name;  // any text
    int id;            // its index in the assembly's list
    bool is_shared;    // the runtime knows it by this name
    ThumbRoutine *routine;
    LinkSymbol *folded_into;  // the symbol whose address it takes, its own routine being dropped
    ThumbData *data;
    bool is_constant;
    uint32_t value;  // the constant, or an offset into the data
};

static inline LinkSymbol *survivor_of(LinkSymbol *symbol) {
    while (symbol->folded_into) symbol = symbol->folded_into;
    return symbol;
}

typedef enum RoutineKind {
    ROUTINE_FUNCTION,
    ROUTINE_WRAPPER,
    ROUTINE_THUNK,
    ROUTINE_HELPER,
    ROUTINE_OUTLINED,  // made by the size passes
} RoutineKind;

// Control never runs off the end: a routine may end in a call or an svc only if that does not return. To fall into
// another routine, end in a tail jump, which takes no bytes when the linker puts its target next.
struct ThumbRoutine {
    LinkSymbol *symbol;  // its name is the one that listings and traces show
    RoutineKind kind;
    Span span;  // the declaration, if it has one
    ThumbInstructions instructions;
    int label_count;
};

typedef enum DataKind {
    DATA_DISPATCH,     // flash, counted as code
    DATA_LITERAL,      // flash
    DATA_ZEROED,       // RAM; the bytes are all zero and only their count matters
    DATA_INITIALISED,  // RAM, with a copy in flash
} DataKind;

// The symbol's address is added to the word at this offset.
typedef struct DataRelocation {
    int offset;
    LinkSymbol *symbol;
} DataRelocation;

struct ThumbData {
    LinkSymbol *symbol;
    DataKind kind;
    int alignment;  // 4 unless changed
    Span span;      // where it was written, if anywhere
    LIST(uint8_t) bytes;
    LIST(DataRelocation) relocations;
};

// A call that the caller's instructions do not show.
typedef struct IndirectCall {
    LinkSymbol *caller;  // NULL for the start of a fiber
    LinkSymbol *callee;  // NULL if it may be anything
    int padding;         // bytes of stack for arguments that are filled in on the way
} IndirectCall;

typedef struct Assembly {
    Arena *arena;
    Cpu cpu;
    LIST(LinkSymbol *) symbols;
    LIST(ThumbRoutine *) routines;
    LIST(ThumbData *) data;
    LIST(IndirectCall) indirect_calls;
    Names shared_names;
    Table shared_by_name;
} Assembly;

Assembly *new_assembly(Arena *arena, Cpu cpu);

// The one symbol of this name, whether the assembly or the runtime defines it.
LinkSymbol *shared_symbol(Assembly *assembly, const char *name);
// A new symbol that the runtime cannot see. Its name need not be unique, and must outlive the assembly.
LinkSymbol *private_symbol(Assembly *assembly, const char *name);
void define_constant(LinkSymbol *symbol, uint32_t value);

ThumbRoutine *define_routine(Assembly *assembly, LinkSymbol *symbol, RoutineKind kind);
// Labels belong to their routine and count from 1.
static inline int new_label(ThumbRoutine *routine) { return ++routine->label_count; }
void append_instruction(Assembly *assembly, ThumbRoutine *routine, ThumbInstruction instruction);
// Closes the gaps that passes leave by making instructions THUMB_NOTHING.
void drop_nothings(ThumbRoutine *routine);

ThumbData *define_data(Assembly *assembly, LinkSymbol *symbol, DataKind kind);
void append_bytes(Assembly *assembly, ThumbData *data, const void *bytes, size_t size);
void append_zeros(Assembly *assembly, ThumbData *data, size_t size);
void append_halfword(Assembly *assembly, ThumbData *data, uint16_t value);
void append_word(Assembly *assembly, ThumbData *data, uint32_t value);
void append_address(Assembly *assembly, ThumbData *data, LinkSymbol *symbol, int32_t addend);
// Makes `symbol` name the next byte appended.
void append_symbol(ThumbData *data, LinkSymbol *symbol);
