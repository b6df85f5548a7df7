// JSON read in place, and written through Jansson.
#include "compiler/project/json.h"

#include <string.h>

static int skip_space(const Source *source, int at) { return at + (int)strspn(source->text + at, " \t\r\n"); }

// From an opening quote to just past its partner: the next quote with an even number of backslashes before it.
static int skip_string(const Source *source, int at) {
    const char *end = source->text + source->length;
    for (const char *quote = source->text + at; (quote = memchr(quote + 1, '"', (size_t)(end - quote - 1)));) {
        int backslashes = 0;
        while (quote[-1 - backslashes] == '\\') backslashes++;
        if (backslashes % 2 == 0) return (int)(quote + 1 - source->text);
    }
    return source->length;
}

static Span value_at(const Source *source, int start) {
    int at = start;
    for (int depth = 0; at < source->length;) {
        char c = source->text[at];
        if (depth == 0 && strchr(",:]} \t\r\n", c)) break;
        depth += (c == '{' || c == '[') - (c == '}' || c == ']');
        at = c == '"' ? skip_string(source, at) : at + 1;
    }
    return (Span){source, start, at};
}

Span skim_json_object(const Source *source) { return (Span){source, skip_space(source, 0), source->length}; }

Span read_json_object(Log *log, const Source *source) {
    json_error_t error;
    json_t *document = json_loadb(source->text, (size_t)source->length, JSON_DECODE_INT_AS_REAL, &error);
    Span whole = skim_json_object(source);
    if (!document) {
        int at = MAX(error.position - 1, 0);
        report_error(log, (Span){source, at, at}, "broken JSON: %s", error.text);
    } else if (!json_is_object(document)) {
        report_error(log, whole, "expected a JSON object");
    }
    bool is_object = json_is_object(document);
    json_decref(document);
    return is_object ? whole : (Span){0};
}

char json_kind(Span value) { return value.source ? value.source->text[value.start] : '\0'; }

JsonEntries json_entries(Arena *arena, Span container) {
    JsonEntries entries = {0};
    if (json_kind(container) != '{' && json_kind(container) != '[') return entries;
    const Source *source = container.source;
    int at = container.start;
    do {
        JsonEntry entry = {.value = value_at(source, skip_space(source, at + 1))};
        at = skip_space(source, entry.value.end);
        if (json_kind(container) == '{') {
            entry.key_span = entry.value;
            entry.key = json_text(arena, entry.key_span);
            if (!entry.key || source->text[at] != ':') break;
            entry.value = value_at(source, skip_space(source, at + 1));
            at = skip_space(source, entry.value.end);
        }
        if (entry.value.end > entry.value.start) PUSH(arena, entries, entry);
    } while (source->text[at] == ',');
    return entries;
}

// As in JavaScript, the last of several equal keys counts.
Span json_lookup(JsonEntries entries, const char *key) {
    for (int i = entries.count - 1; i >= 0; i--)
        if (entries.items[i].key && strcmp(entries.items[i].key, key) == 0) return entries.items[i].value;
    return (Span){0};
}

const char *json_text(Arena *arena, Span value) {
    if (json_kind(value) != '"') return NULL;
    json_t *string =
        json_loadb(value.source->text + value.start, (size_t)(value.end - value.start), JSON_DECODE_ANY, NULL);
    const char *text = string ? arena_copy(arena, json_string_value(string), json_string_length(string) + 1) : NULL;
    json_decref(string);
    return text;
}

json_t *json_from_text(Arena *arena, const char *text) {
    json_t *string = json_string(text);
    if (string) return string;
    char *ascii = format_text(arena, "%s", text);
    for (char *c = ascii; *c; c++)
        if (*c & 0x80) *c = '?';
    return json_string(ascii);
}

static int append_chunk(const char *chunk, size_t size, void *out) {
    text_append(out, chunk, size);
    return 0;
}

void append_json(Text *out, json_t *value, size_t flags) {
    REQUIRE(json_dump_callback(value, append_chunk, out, flags) == 0);
    text_print(out, "\n");
    json_decref(value);
}

json_t *json_from_span(Arena *arena, Span span) {
    Position start = span_position(span), end = span_position((Span){span.source, span.end, span.end});
    return json_pack("{so si si si si}", "file", json_from_text(arena, span.source->path), "line", start.line, "column",
                     start.column, "end_line", end.line, "end_column", end.column);
}
