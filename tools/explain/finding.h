// One thing that `thumbc explain` says about a place in the source.
#pragma once

#include "tools/explain/flows.h"

// From the cheapest to the dearest.
typedef enum Form { FORM_REMOVED, FORM_DIRECT, FORM_EXACT, FORM_THUNK, FORM_GENERIC, FORM_TAGGED, FORM_COUNT } Form;

typedef struct Finding {
    Span place;
    const char *function;  // in which the place was written
    Form form;
    const char *subject, *reason;
    Span cause;  // the code that forced the form, or nowhere
} Finding;

typedef LIST(Finding) Findings;

// The name of the function in whose source the instruction lies, wherever it was inlined.
static inline const char *written_in(const Instruction *instruction) {
    const InlinedCall *call = origin_in_program(instruction->origin).inlined;
    return call ? call->callee : instruction->block->function->name;
}

static inline Span visible_place(const Instruction *instruction) {
    Span span = origin_in_program(instruction->origin).span;
    return span.source ? span : instruction->block->function->span;
}
