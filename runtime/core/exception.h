// Exceptions: each `try` links a record in its frame into the running fiber's chain.
#pragma once

#include "runtime/core/value.h"

typedef struct Handler {
    Value thrown;
    struct Handler *outer;
    uint32_t r4_to_r7[4], r8, r10, r11, sp, pc;
} Handler;
_Static_assert(offsetof(Handler, thrown) == HANDLER_THROWN_OFFSET && sizeof(Handler) == HANDLER_SIZE, "layout.h");
_Static_assert(offsetof(Handler, r4_to_r7) == HANDLER_REGISTERS_OFFSET, "layout.h");

extern Handler *innermost_handler;
