// Splices a member into JSON text.
#include "tools/cli/configuration.h"

#include <string.h>

static const char *indentation_at(Arena *arena, const Source *source, int at) {
    while (at > 0 && source->text[at - 1] != '\n') at--;
    return format_text(arena, "%.*s", (int)strspn(source->text + at, " \t"), source->text + at);
}

static const char *splice(Arena *arena, Span place, const char *text) {
    return format_text(arena, "%.*s%s%s", place.start, place.source->text, text, place.source->text + place.end);
}

const char *with_json_member(Arena *arena, Span object, const char *key, const char *json) {
    const Source *source = object.source;
    JsonEntries members = json_entries(arena, object);
    const char *line_end = strchr(source->text, '\r') ? "\r\n" : "\n",
               *outer = indentation_at(arena, source, object.start);
    const char *inner = members.count ? indentation_at(arena, source, LAST(members).key_span.start)
                                      : format_text(arena, "%s    ", outer);
    const char *new_line = format_text(arena, "%s%s", line_end, inner);
    const char *value = join_text(arena, split_text(arena, json, "\n"), new_line);
    if (json_lookup(members, key).source) return splice(arena, json_lookup(members, key), value);
    const char *member = format_text(arena, "%s%s: %s", new_line, json_quote(arena, key), value);
    if (members.count) {
        int end = LAST(members).value.end;
        return splice(arena, (Span){source, end, end}, format_text(arena, ",%s", member));
    }
    Span inside = {source, object.start + 1, (int)(strchr(source->text + object.start, '}') - source->text)};
    return splice(arena, inside, format_text(arena, "%s%s%s", member, line_end, outer));
}
