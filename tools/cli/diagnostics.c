// Prints the log as text or as JSON lines.
#include "tools/cli/diagnostics.h"

#include "compiler/project/json.h"
#include "compiler/support/utf8.h"
#include "tools/cli/style.h"

static const struct {
    const char *name;
    Style style;
} severities[] = {
    [SEVERITY_ERROR] = {"error", STYLE_ERROR},
    [SEVERITY_WARNING] = {"warning", STYLE_WARNING},
    [SEVERITY_NOTE] = {"note", STYLE_HELP},
};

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
                severities[diagnostic.severity].name, plain, diagnostic.message);
        if (source) print_excerpt(out, diagnostic.span);
        if (diagnostic.help) fprintf(out, "%shelp:%s %s\n", style(out, STYLE_HELP), plain, diagnostic.help);
    }
}

static json_t *diagnostic_as_json(Arena *arena, Diagnostic diagnostic) {
    json_t *object = json_pack("{ss so}", "severity", severities[diagnostic.severity].name, "message",
                               json_from_text(arena, diagnostic.message));
    if (diagnostic.span.source) json_object_update_new(object, json_from_span(arena, diagnostic.span));
    if (diagnostic.help) json_object_set_new(object, "help", json_from_text(arena, diagnostic.help));
    return object;
}

void flush_log(Log *log, const Invocation *invocation) {
    fflush(stdout);
    if (invocation->wants_json) {
        Text lines = {.arena = log->arena};
        FOR_EACH (Diagnostic, diagnostic, log->diagnostics)
            append_json(&lines, diagnostic_as_json(log->arena, diagnostic), 0);
        fputs(text_string(&lines), stderr);
    } else {
        print_log(stderr, log);
    }
    fflush(stderr);
    log->diagnostics.count = 0;
}
