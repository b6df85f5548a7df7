// Diagnostics: collected while a stage carries on, and shown by the caller.
#pragma once

#include "compiler/support/source.h"

typedef enum Severity { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTE } Severity;

typedef struct Diagnostic {
    Severity severity;
    Span span;  // may be nowhere
    const char *message;
    const char *help;      // the way out, or NULL
    bool is_unknown_name;  // the span is a name that nothing declares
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
