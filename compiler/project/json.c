// JSON read in place, and written through Jansson.
#include "compiler/project/json.h"

#include <string.h>

#include "compiler/support/guard.h"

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
        if (depth == 0 && (c == '}' || c == ']')) break;
    }
    return (Span){source, start, at};
}

Span skim_json_object(const Source *source) { return (Span){source, skip_space(source, 0), source->length}; }

Span first_json_value(const Source *source) { return value_at(source, skip_space(source, 0)); }

// Nothing may leave Jansson's memory behind, so none of ours is taken while a value of its is held.
static json_t *decode(const char *text, size_t length, size_t flags, json_error_t *error) {
    json_t *value = json_loadb(text, length, flags, error);
    if (!value && json_error_code(error) == json_error_out_of_memory) out_of_memory();
    return value;
}

// Gives the kind of the document, or JSON_NULL if it is broken. Jansson would overlook a zero byte after a number.
static json_type check_document(const Source *source, json_error_t *error) {
    *error = (json_error_t){.position = (int)strnlen(source->text, (size_t)source->length) + 1,
                            .text = "it holds a zero byte"};
    if (error->position <= source->length) return JSON_NULL;
    json_t *document = decode(source->text, (size_t)source->length, JSON_DECODE_INT_AS_REAL, error);
    json_type type = document ? json_typeof(document) : JSON_NULL;
    json_decref(document);
    return type;
}

bool is_json_object(const Source *source) { return check_document(source, &(json_error_t){0}) == JSON_OBJECT; }

Span read_json_object(Log *log, const Source *source) {
    json_error_t error;
    json_type type = check_document(source, &error);
    Span whole = skim_json_object(source);
    if (type == JSON_OBJECT) return whole;
    int at = MAX(error.position - 1, 0);
    if (type == JSON_NULL)
        report_error(log, (Span){source, at, at}, "broken JSON: %s", error.text);
    else
        report_error(log, whole, "expected a JSON object");
    return (Span){0};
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

// No escape is shorter than what it stands for.
const char *json_text(Arena *arena, Span value) {
    if (json_kind(value) != '"') return NULL;
    size_t length = (size_t)(value.end - value.start);
    char *text = arena_allocate(arena, length);
    json_t *string = decode(value.source->text + value.start, length, JSON_DECODE_ANY, &(json_error_t){0});
    if (!string) return NULL;
    memcpy(text, json_string_value(string), json_string_length(string));
    json_decref(string);
    return text;
}

bool json_holds_text(Arena *arena, JsonEntries entries, const char *text) {
    FOR_EACH (JsonEntry, entry, entries) {
        const char *held = json_text(arena, entry.value);
        if (held && strcmp(held, text) == 0) return true;
    }
    return false;
}

const char *json_quote(Arena *arena, const char *text) {
    size_t room = strlen(text) * strlen("\\u0000") + sizeof "\"\"";
    char *quoted = arena_allocate(arena, room);
    json_t *string = json_from_text(arena, text);
    size_t length = json_dumpb(string, quoted, room, JSON_ENCODE_ANY | JSON_ENSURE_ASCII);
    json_decref(string);
    if (!length) out_of_memory();
    return quoted;
}

void add_json_member(JsonObject *object, const char *key, const char *json) {
    Text *text = &object->text;
    text_print(text, "%s\n    %s: ", text->length ? "," : "{", json_quote(text->arena, key));
    for (const char *line = json; *line;) {
        size_t length = strcspn(line, "\n");
        text_append(text, line, length);
        if (line[length]) text_print(text, "\n    ");
        line += length + (line[length] != '\0');
    }
}

void add_json_text(JsonObject *object, const char *key, const char *text) {
    add_json_member(object, key, json_quote(object->text.arena, text));
}

const char *end_json_object(JsonObject *object) {
    text_print(&object->text, "%s", object->text.length ? "\n}" : "{}");
    return text_string(&object->text);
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
