// Stack traces in the program's own terms, through inlined, outlined and folded code. The tables stay on the host.
#pragma once

#include "thumb/image/image.h"

typedef struct TraceFrame {
    const char *function;  // NULL if the image has no symbol there
    Span span;             // the place reached in it; nowhere in the runtime, a thunk, a helper or a wrapper
    uint32_t address;      // of the instruction
    PartKind kind;
    bool is_bare;     // the image came from a file, so only the symbol is known
    bool is_inlined;  // into the frame that comes next
} TraceFrame;

typedef struct Trace {
    LIST(TraceFrame) frames;  // innermost first
    const char *subject;      // the member or the class that the code at fault was after, or NULL
    bool is_cut_short;        // a panic line holds only the innermost calls
} Trace;

// Remembers what it learns about the image's routines, so keep one for many traces.
typedef struct Tracer Tracer;
Tracer *new_tracer(Arena *arena, const Image *image);

// Each replaces what the trace held and reuses its memory, so start with a zeroed one.

// From a stopped processor: `registers` are r0 to pc, and `ram` is all of it from RAM_START. After a stack overflow,
// pass 0 for the pc and RAM_START for the sp.
void trace_stack(Tracer *tracer, const uint32_t *registers, const uint8_t *ram, Trace *trace);
// Only the frames of the one instruction at this address.
void trace_address(Tracer *tracer, uint32_t address, Trace *trace);
// From the line that a board printed (runtime/chips/panic.h), anywhere in `text`. False if there is none.
bool trace_panic_line(Tracer *tracer, const char *text, int *code, Trace *trace);
