// Diagnostics: collected while a stage carries on, and shown by the driver.
#pragma once

#include <stdio.h>

#include "compiler/support/source.h"

typedef enum Severity { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTE } Severity;

// "error", "warning" or "note".
const char *severity_name(Severity severity);

typedef struct Diagnostic {
    Severity severity;
    Span span;  // may be nowhere
    const char *message;
    const char *help;  // the way out, or NULL
} Diagnostic;

typedef struct Log {
    Arena *arena;
    LIST(Diagnostic) diagnostics;
    int error_count;
} Log;

void report_error(Log *log, Span span, const char *format, ...) PRINTF_LIKE(3);
void report_warning(Log *log, Span span, const char *format, ...) PRINTF_LIKE(3);
void report_note(Log *log, Span span, const char *format, ...) PRINTF_LIKE(3);

// Adds to the diagnostic just reported.
void report_help(Log *log, const char *format, ...) PRINTF_LIKE(2);

void print_log(FILE *out, const Log *log);

// The line that the span starts on, and a caret under the span.
void print_excerpt(FILE *out, Span span);
