// Where an instruction came from, through any inlined calls.
#pragma once

#include "compiler/support/source.h"

// One call that was inlined. Instructions from the same inlined call share the record.
typedef struct InlinedCall {
    const char *callee;                // its readable name
    Span call;                         // the call, in the caller
    const struct InlinedCall *caller;  // NULL when that caller is the routine holding the instruction
} InlinedCall;

typedef struct Origin {
    Span span;                   // may be nowhere
    const InlinedCall *inlined;  // the innermost inlined call that `span` lies in, or NULL
} Origin;

// A call that the compiler made up to pass its arguments on has an empty span. A stack trace leaves it out.
static inline bool only_forwards(Span call) { return call.source && call.start == call.end; }

// Inlined code of the library counts as part of the call that the program's author wrote.
static inline Origin origin_in_program(Origin origin) {
    while (origin.inlined && (!origin.span.source || origin.span.source->is_library))
        origin = (Origin){origin.inlined->call, origin.inlined->caller};
    return origin;
}

// The same for the inlined code of packages too. With no call of the user's around it, this is the outermost.
static inline Origin origin_in_users_code(Origin origin) {
    while (origin.inlined && !is_users_source(origin.span.source))
        origin = (Origin){origin.inlined->call, origin.inlined->caller};
    return origin;
}
