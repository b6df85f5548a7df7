// Collects diagnostics and prints each with its source line and a caret.
#include "compiler/support/log.h"

#include "compiler/support/style.h"
#include "compiler/support/text.h"
#include "compiler/support/utf8.h"

static const struct {
    const char *name;
    Style style;
} severities[] = {
    [SEVERITY_ERROR] = {"error", STYLE_ERROR},
    [SEVERITY_WARNING] = {"warning", STYLE_WARNING},
    [SEVERITY_NOTE] = {"note", STYLE_HELP},
};

const char *severity_name(Severity severity) { return severities[severity].name; }

static void report(Log *log, Severity severity, Span span, const char *format, va_list arguments) {
    const char *message = format_text_list(log->arena, format, arguments);
    PUSH(log->arena, log->diagnostics, (Diagnostic){severity, span, message, NULL});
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

// Of a long line, only this many bytes on either side of the caret are shown.
enum { EXCERPT_REACH = 160 };

static Span excerpt_around(Span span, int line_number) {
    Span line = source_line(span.source, line_number);
    Span shown = {line.source, MAX(line.start, span.start - EXCERPT_REACH), MIN(line.end, span.start + EXCERPT_REACH)};
    return (Span){line.source, character_start(line.source->text, shown.start),
                  character_end(line.source->text, shown.end)};
}

// Tabs are repeated under the line, so that the caret lines up at any tab width. Other control characters would act
// on the terminal, and are shown as '?'.
void print_excerpt(FILE *out, Span span) {
    int line_number = span_line(span);
    Span line = excerpt_around(span, line_number);
    const char *text = span.source->text;
    fprintf(out, "%5d | ", line_number);
    for (int i = line.start; i < line.end; i++) fputc((uint8_t)text[i] < ' ' && text[i] != '\t' ? '?' : text[i], out);
    fputs("\n      | ", out);
    for (int i = line.start; i < span.start; i++)
        if (starts_character(text[i])) fputc(text[i] == '\t' ? '\t' : ' ', out);
    fprintf(out, "%s^", style(out, STYLE_GOOD));
    for (int i = span.start + 1; i < MIN(span.end, line.end); i++)
        if (starts_character(text[i])) fputc('~', out);
    fprintf(out, "%s\n", style(out, STYLE_PLAIN));
}

void print_log(FILE *out, const Log *log) {
    const char *plain = style(out, STYLE_PLAIN);
    FOR_EACH (Diagnostic, diagnostic, log->diagnostics) {
        const Source *source = diagnostic.span.source;
        Position position = source ? span_position(diagnostic.span) : (Position){0};
        fprintf(out, "%s%s:", style(out, STYLE_BOLD), source ? source->path : "thumbc");
        if (source) fprintf(out, "%d:%d:", position.line, position.column);
        fprintf(out, " %s%s:%s %s\n", style(out, severities[diagnostic.severity].style),
                severity_name(diagnostic.severity), plain, diagnostic.message);
        if (source) print_excerpt(out, diagnostic.span);
        if (diagnostic.help) fprintf(out, "%shelp:%s %s\n", style(out, STYLE_HELP), plain, diagnostic.help);
    }
}
