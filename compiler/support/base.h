// The standard headers and small macros that every host file uses.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define ALIGN_UP(value, alignment) (((value) + (alignment)-1) / (alignment) * (alignment))

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

// A mistake in thumbc itself. A mistake in the user's input is a diagnostic (log.h), never this. It returns to the
// guard in force (guard.h), and with none it aborts.
_Noreturn void internal_error(const char *file, int line, const char *format, ...) PRINTF_LIKE(3);

#define BUG(...) internal_error(__FILE__, __LINE__, __VA_ARGS__)
#define REQUIRE(condition) ((condition) ? (void)0 : BUG("%s", #condition))
