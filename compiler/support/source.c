// Turns byte offsets into lines and columns.
#include "compiler/support/source.h"

#include <string.h>

#include "compiler/support/utf8.h"

Source *new_source(Arena *arena, const char *path, const char *text, size_t length) {
    if (length >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0) {
        text += 3;
        length -= 3;
    }
    char *copy = memcpy(arena_allocate(arena, length + 1), text, length);
    Source *source = NEW(arena, Source);
    *source = (Source){.path = path, .text = copy, .length = (int)length};
    PUSH(arena, source->line_starts, 0);
    for (int i = 0; i < source->length; i++)
        if (copy[i] == '\n' || (copy[i] == '\r' && copy[i + 1] != '\n')) PUSH(arena, source->line_starts, i + 1);
    return source;
}

Source *unindexed_source(Arena *arena, const char *path, const char *text, size_t length) {
    Source *source = new_source(arena, path, "", 0);
    source->text = text;
    source->length = (int)length;
    return source;
}

int span_line(Span span) {
    const IntList *starts = &span.source->line_starts;
    int low = 0;
    for (int high = starts->count; high - low > 1;) {
        int middle = (low + high) / 2;
        if (starts->items[middle] <= span.start)
            low = middle;
        else
            high = middle;
    }
    return low + 1;
}

Position span_position(Span span) {
    Position position = {span_line(span), 1};
    for (int i = span.source->line_starts.items[position.line - 1]; i < span.start; i++)
        position.column += starts_character(span.source->text[i]);
    return position;
}

Span source_line(const Source *source, int line) {
    const IntList *starts = &source->line_starts;
    Span span = {source, starts->items[line - 1], line < starts->count ? starts->items[line] : source->length};
    while (span.end > span.start && (source->text[span.end - 1] == '\n' || source->text[span.end - 1] == '\r'))
        span.end--;
    return span;
}
