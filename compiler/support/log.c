// Collects diagnostics.
#include "compiler/support/log.h"

#include "compiler/support/text.h"

static void report(Log *log, Severity severity, Span span, const char *format, va_list arguments) {
    const char *message = format_text_list(log->arena, format, arguments);
    PUSH(log->arena, log->diagnostics, (Diagnostic){severity, span, .message = message});
    log->error_count += severity == SEVERITY_ERROR;
}

void report_error(Log *log, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(log, SEVERITY_ERROR, span, format, arguments);
    va_end(arguments);
}

void report_warning(Log *log, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(log, SEVERITY_WARNING, span, format, arguments);
    va_end(arguments);
}

void report_note(Log *log, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(log, SEVERITY_NOTE, span, format, arguments);
    va_end(arguments);
}

void report_help(Log *log, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    LAST(log->diagnostics).help = format_text_list(log->arena, format, arguments);
    va_end(arguments);
}
