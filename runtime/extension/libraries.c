// What the toolchain's C and C++ libraries, and the code that g++ makes, expect of a system.
#include <stdlib.h>

#include "runtime/chips/board.h"
#include "runtime/core/value.h"

// Defines a function under a name that is reserved or mangled.
#define NAMED(symbol, head) \
    head __asm__(symbol);   \
    head

NAMED("_Znwj", void *new_object(size_t size)) { return malloc(size); }
NAMED("_Znaj", void *new_array(size_t size)) { return malloc(size); }
NAMED("_ZdlPv", void delete_object(void *object)) { free(object); }
NAMED("_ZdaPv", void delete_array(void *array)) { free(array); }

// The sized forms have a second argument, which is of no use here.
NAMED("_ZdlPvj", void delete_sized_object(void *object)) { free(object); }
NAMED("_ZdaPvj", void delete_sized_array(void *array)) { free(array); }

// newlib passes the state of its thread first.
#define IGNORED __attribute__((unused))
NAMED("_malloc_r", void *newlib_malloc(IGNORED void *thread, size_t size)) { return malloc(size); }
NAMED("_calloc_r", void *newlib_calloc(IGNORED void *thread, size_t count, size_t size)) { return calloc(count, size); }
NAMED("_realloc_r", void *newlib_realloc(IGNORED void *thread, void *bytes, size_t size)) {
    return realloc(bytes, size);
}
NAMED("_free_r", void newlib_free(IGNORED void *thread, void *bytes)) { free(bytes); }

// printf() goes to the console.
NAMED("_write", int newlib_write(IGNORED int file, const uint8_t *bytes, int size)) {
    for (int i = 0; i < size; i++) board_write_byte(bytes[i]);
    return size;
}

// A program never ends in a way that runs destructors.
NAMED("atexit", int ignore_at_exit(IGNORED void (*function)(void))) { return 0; }

NAMED("abort", void give_up(void)) { panic_with_code(PANIC_CODE_FAILURE); }
NAMED("__assert_func", void fail_assertion(void)) { give_up(); }
NAMED("__cxa_pure_virtual", void call_pure_virtual(void)) { give_up(); }

// Without exceptions, libstdc++ aborts in these. With them here, std::vector needs only its header.
NAMED("_ZSt17__throw_bad_allocv", void throw_bad_alloc(void)) { give_up(); }
NAMED("_ZSt20__throw_length_errorPKc", void throw_length_error(void)) { give_up(); }
NAMED("_ZSt28__throw_bad_array_new_lengthv", void throw_bad_array_length(void)) { give_up(); }
