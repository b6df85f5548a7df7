// The optimisations, by the names that --disable takes, and the other choices that steer compilation.
#pragma once

#include <stdio.h>

#include "compiler/support/base.h"

// OPTIMIZATION(enumerator, name, what it does)
#define OPTIMIZATIONS(OPTIMIZATION)                                                                             \
    OPTIMIZATION(EXACT_WRAPPERS, "exact-wrappers", "omit the wrapper of a function that no caller calls short") \
    OPTIMIZATION(SHARED_THUNKS, "shared-thunks", "share repeated dispatch sequences and checked loads")         \
    OPTIMIZATION(DIRECT_FIELDS, "direct-fields", "reach fields and map entries without the iface table")        \
    OPTIMIZATION(BULK_COPY, "bulk-copy", "copy flat containers with one block move")                            \
    OPTIMIZATION(SIMPLIFY, "simplify", "fold constants and branches, and remove unused code")                   \
    OPTIMIZATION(CLONE, "clone", "copy the library's container functions for each call site")                   \
    OPTIMIZATION(INFER, "infer", "find the kinds, classes and ranges of all values")                            \
    OPTIMIZATION(INITIALIZATION, "initialization", "prove that fields and globals are set before use")          \
    OPTIMIZATION(LOCALIZE, "localize", "turn globals into constants or locals of the top-level code")           \
    OPTIMIZATION(DEVIRTUALIZE, "devirtualize", "bind members and function values to the targets they can have") \
    OPTIMIZATION(SHAPES, "shapes", "give object literals a fixed layout")                                       \
    OPTIMIZATION(INLINE, "inline", "replace calls by the function's body")                                      \
    OPTIMIZATION(SCALARS, "scalars", "keep objects and closures that do not escape in registers")               \
    OPTIMIZATION(VALUE_NUMBERING, "value-numbering", "reuse values, loads and checks")                          \
    OPTIMIZATION(BOUNDS, "bounds", "remove bounds checks that a comparison has made")                           \
    OPTIMIZATION(RATIOS, "ratios", "round and compare quotients of integers without doubles")                   \
    OPTIMIZATION(VERSIONS, "versions", "give hot code a copy for small integers and indexes in range")          \
    OPTIMIZATION(DEAD_MEMBERS, "dead-members", "remove unread fields, globals, parameters and results")         \
    OPTIMIZATION(UNBOX, "unbox", "keep integers and doubles raw")                                               \
    OPTIMIZATION(EXPAND, "expand", "reach pixels, characters and integers in buffers without a call")           \
    OPTIMIZATION(HOIST, "hoist", "move invariant code out of loops")                                            \
    OPTIMIZATION(ELEMENTS, "elements", "keep the address of an array's elements in a register")                 \
    OPTIMIZATION(FREEZE, "freeze", "keep tables that never change in flash")                                    \
    OPTIMIZATION(PICTURES, "pictures", "pack menus' pictures, and the others if flash is short")                \
    OPTIMIZATION(GLYPHS, "glyphs", "keep only the ASCII of a font that draws nothing else")                     \
    OPTIMIZATION(APPENDS, "appends", "lengthen a string in place, where a loop builds it")                      \
    OPTIMIZATION(FAST_PATHS, "fast-paths", "test for small integers in line, in loops")                         \
    OPTIMIZATION(FUSION, "fusion", "shift or multiply an operand in the instruction that uses it, on the M4")   \
    OPTIMIZATION(TAIL_CALLS, "tail-calls", "jump to a function called last")                                    \
    OPTIMIZATION(PEEPHOLE, "peephole", "thread branches and drop redundant instructions")                       \
    OPTIMIZATION(IT_BLOCKS, "it-blocks", "make short branches conditional instructions")                        \
    OPTIMIZATION(TAIL_MERGING, "tail-merging", "share the common ends of blocks")                               \
    OPTIMIZATION(CODE_FOLDING, "code-folding", "keep one copy of identical routines")                           \
    OPTIMIZATION(OUTLINING, "outlining", "share repeated sequences outside loops")                              \
    OPTIMIZATION(ROUTINE_ORDER, "routine-order", "put a routine next to the one that it jumps to")              \
    OPTIMIZATION(SHARED_POOLS, "shared-pools", "let neighbouring routines share literals")

#define OPTIMIZATION_ENUMERATOR(enumerator, name, purpose) OPTIMIZE_##enumerator,
typedef enum Optimization { OPTIMIZATIONS(OPTIMIZATION_ENUMERATOR) OPTIMIZATION_COUNT } Optimization;

typedef struct OptimizationName {
    const char *name, *purpose;
} OptimizationName;

extern const OptimizationName optimization_names[OPTIMIZATION_COUNT];

typedef struct CompileOptions {
    uint64_t disabled;       // bit n turns off optimisation n; -O0 sets them all
    uint32_t flash_to_save;  // by packing the program's pictures
    bool verify;             // run the verifier after every pass
    bool assert_facts;       // check every inferred fact at run time
    bool records_flows;      // keep what inference saw flow where, for explanations
    FILE *dump;              // where to print the IR, or NULL
    const char *dump_after;  // the one stage to print, or NULL for all
} CompileOptions;

static inline bool is_enabled(const CompileOptions *options, Optimization optimization) {
    return !(options->disabled >> optimization & 1);
}
