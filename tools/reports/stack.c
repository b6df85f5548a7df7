// Prints a stack trace, without the frames that the compiler made up and without the bulk of a deep recursion.
#include "tools/reports/stack.h"

#include <string.h>

#include "compiler/support/utf8.h"
#include "tools/cli/diagnostics.h"
#include "tools/host/files.h"

enum { INNERMOST_SHOWN = 20, OUTERMOST_SHOWN = 8, SHOWN_SOURCE_BYTES = 60 };

const TraceFrame *innermost_program_frame(const Trace *trace) {
    for (int i = 0; i < trace->frames.count; i++) {
        const Source *source = trace->frames.items[i].span.source;
        if (source && !source->is_library) return &trace->frames.items[i];
    }
    return NULL;
}

const char *file_and_line(Arena *arena, Span span) {
    return format_text(arena, "%s:%d", span.source->path, span_line(span));
}

const char *quote_line(Arena *arena, Span span) {
    Span line = source_line(span.source, span_line(span));
    const char *text = line.source->text;
    line.start += (int)strspn(text + line.start, " \t");
    int end = character_end(text, MIN(line.end, line.start + SHOWN_SOURCE_BYTES));
    return format_text(arena, "%s  %.*s%s", file_and_line(arena, line), end - line.start, text + line.start,
                       end < line.end ? "..." : "");
}

// Gives NULL for a frame that would mean nothing to the program's author.
static const char *describe_frame(Arena *arena, TraceFrame frame) {
    if (!frame.function) return format_text(arena, "0x%x", frame.address);
    if (frame.span.source)
        return format_text(arena, "%s (%s:%d)", frame.function, file_and_line(arena, frame.span),
                           span_position(frame.span).column);
    if (frame.is_bare) return frame.function;
    return frame.kind == PART_RUNTIME_CODE ? format_text(arena, "%s (runtime)", frame.function) : NULL;
}

// The runtime's start-up code lies under every stack, and is left out.
static Strings describe_frames(Arena *arena, const Trace *trace) {
    int end = trace->frames.count;
    while (innermost_program_frame(trace) && !trace->frames.items[end - 1].span.source) end--;
    Strings lines = {0};
    const char *previous = "";
    for (int i = 0, repeats = 1; i < end; i++) {
        const char *line = describe_frame(arena, trace->frames.items[i]);
        if (!line) continue;
        repeats = lines.count && strcmp(line, previous) == 0 ? repeats + 1 : 1;
        previous = line;
        if (repeats == 1)
            PUSH(arena, lines, line);
        else
            LAST(lines) = format_text(arena, "%s, %d times", line, repeats);
    }
    return lines;
}

// The line to show: the user's own, rather than one of a package that it called.
static const TraceFrame *frame_at_fault(const Trace *trace) {
    for (int i = 0; i < trace->frames.count; i++)
        if (is_users_source(trace->frames.items[i].span.source)) return &trace->frames.items[i];
    return innermost_program_frame(trace);
}

void append_trace(Text *out, const Trace *trace) {
    const TraceFrame *at_fault = frame_at_fault(trace);
    if (at_fault) {
        Capture excerpt;
        begin_capture(&excerpt);
        print_excerpt(excerpt.stream, at_fault->span);
        Text shown = end_capture(out->arena, &excerpt);
        text_append(out, shown.bytes, shown.length);
    }
    Strings lines = describe_frames(out->arena, trace);
    int hidden = MAX(lines.count - INNERMOST_SHOWN - OUTERMOST_SHOWN, 0);
    FOR_EACH (const char *, line, lines) {
        if (line_index < INNERMOST_SHOWN || line_index >= INNERMOST_SHOWN + hidden)
            text_print(out, "    at %s\n", line);
        else if (line_index == INNERMOST_SHOWN)
            text_print(out, "    ... %d more\n", hidden);
    }
    if (trace->is_cut_short) text_print(out, "    ... and calls further out, which a panic line has no room for\n");
}
