// The compiler's view of the table of natives (runtime/natives.def).
#pragma once

#include "compiler/support/base.h"
#include "runtime/natives.h"

#define NATIVE_TYPE_ENUMERATOR(name, type) name,
typedef enum NativeType { NATIVE_TYPES(NATIVE_TYPE_ENUMERATOR) } NativeType;

typedef enum NativeId {
#define NATIVE(symbol, ...) NATIVE_##symbol,
#include "runtime/natives.def"
#undef NATIVE
    NATIVE_COUNT,
    NATIVE_OF_PACKAGE,  // has no row: see compiler/project/natives.h
} NativeId;

enum { NATIVE_PARAMETER_LIMIT = 15 };

typedef struct Native {
    const char *symbol;
    const char *shims;
    NativeId id;
    NativeType result;
    Effects effects;
    Flow flow;
    NativeType parameters[NATIVE_PARAMETER_LIMIT + 1];  // ended by N_VOID
} Native;

extern const Native natives[NATIVE_COUNT];

// Whether the word is among those of a row, which spaces separate.
bool lists_shim(const char *words, const char *word);

// The row that lists this shim name, or NULL.
const Native *find_native(const char *shim);

int native_parameter_count(const Native *native);

// Of one that resizes its first argument: those that store something only ever add to it.
static inline bool may_shrink_array(const Native *native) { return !(native->flow & (STORES_ARGUMENT | STORES_ITEMS)); }
