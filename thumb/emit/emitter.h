// What the parts of the emitter share about the whole program.
#pragma once

#include "compiler/passes/count.h"
#include "thumb/asm/assembly.h"

// Something to call, and the argument registers that it is known to leave alone.
typedef struct Callee {
    LinkSymbol *symbol;
    unsigned kept;
    bool is_emitted;
    bool lasts;  // see lasting.c
} Callee;

typedef struct Emitter {
    Arena *arena;
    Assembly *assembly;
    const CountedProgram *counted;
    const CompileOptions *options;
    Program *program;
    const Reach *reach;
    Cpu cpu;

    Callee *functions;      // by index
    LinkSymbol **wrappers;  // by the function's index
    LinkSymbol *natives[NATIVE_COUNT];
    Table literals;            // by constant
    Table thunks;              // by what they do
    Table dispatches;          // by Dispatch
    Table class_tables;        // by their contents
    bool has_general_printer;  // see printing.h
    bool has_wrapped_closure, has_receiver_closure;
} Emitter;

LinkSymbol *native_symbol(Emitter *emitter, NativeId native);
