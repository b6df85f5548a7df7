// Running work that may have to be given up: when memory runs out, or when thumbc finds itself wrong.
//
// Nothing in the compiler checks an allocation or passes a failure up. Instead the guard keeps a ledger of the memory
// that arenas take while it is in force, and a failure jumps back to it. Each thread has its own guard in force.
#pragma once

#include <setjmp.h>

#include "compiler/support/arena.h"

typedef enum Failure { FAILURE_NONE, FAILURE_OUT_OF_MEMORY, FAILURE_INTERNAL } Failure;

// A zeroed guard is ready. It may not move once it has been used.
typedef struct Guard {
    Ledger ledger;
    Failure failure;
    char message[400];
    jmp_buf way_back;
} Guard;

// Returns whether the work came to its end. Either way, release_ledger() frees what its arenas still hold.
bool run_guarded(Guard *guard, void (*work)(void *context), void *context);

// NULL if there is none.
Guard *guard_in_force(void);

// Gives the one that was in force. A caller's own code runs with none, so that nothing jumps out of it.
Guard *swap_guard(Guard *guard);

// With no guard in force, this ends the process, as internal_error() does.
_Noreturn void out_of_memory(void);
