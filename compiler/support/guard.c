// The jump back to a guard, and the end of the process where there is none.
#include "compiler/support/guard.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static _Thread_local Guard *in_force;

Guard *guard_in_force(void) { return in_force; }

Guard *swap_guard(Guard *guard) {
    Guard *before = in_force;
    in_force = guard;
    return before;
}

bool run_guarded(Guard *guard, void (*work)(void *context), void *context) {
    Guard *outer = swap_guard(guard);
    if (setjmp(guard->way_back) == 0) work(context);
    swap_guard(outer);
    return guard->failure == FAILURE_NONE;
}

static _Noreturn void give_up(Failure failure, const char *message) {
    if (in_force) {
        in_force->failure = failure;
        snprintf(in_force->message, sizeof in_force->message, "%s", message);
        longjmp(in_force->way_back, 1);
    }
    fflush(stdout);
    fprintf(stderr, "thumbc: %s\n", message);
    if (failure == FAILURE_OUT_OF_MEMORY) exit(1);
    abort();
}

void out_of_memory(void) { give_up(FAILURE_OUT_OF_MEMORY, "out of memory"); }

void internal_error(const char *file, int line, const char *format, ...) {
    char message[sizeof in_force->message];
    int length = snprintf(message, sizeof message, "internal error at %s:%d: ", file, line);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message + length, sizeof message - (size_t)length, format, arguments);
    va_end(arguments);
    give_up(FAILURE_INTERNAL, message);
}
