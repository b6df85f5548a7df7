// JSON read in place: a value is the span of its text.
//
// Jansson checks documents and decodes strings, but its values do not know where they came from, and decoding all of a
// MakeCode target takes longer than compiling a game. Spans give every message a place and skip what is not needed.
#pragma once

#include <jansson.h>

#include "compiler/support/log.h"
#include "compiler/support/text.h"

typedef struct JsonEntry {
    const char *key;  // NULL in an array
    Span key_span, value;
} JsonEntry;

typedef LIST(JsonEntry) JsonEntries;

// The document's object. If the text is anything else, that goes to the log and the span is nowhere.
Span read_json_object(Log *log, const Source *source);

// The same for a large generated file, unchecked: where it is broken, entries are missing.
Span skim_json_object(const Source *source);

// The value that the text starts with, unchecked.
Span first_json_value(const Source *source);

bool is_json_object(const Source *source);

// The value's first character, such as '{', '[' or '"'; 0 if it is nowhere.
char json_kind(Span value);

// Of an object or an array; any other value has none.
JsonEntries json_entries(Arena *arena, Span container);

// Nowhere if the key is missing.
Span json_lookup(JsonEntries entries, const char *key);

// NULL unless the value is a string.
const char *json_text(Arena *arena, Span value);

// Whether one of the entries is that string.
bool json_holds_text(Arena *arena, JsonEntries entries, const char *text);

// Text written as JSON, in ASCII. Unlike Jansson's values it lies in an arena, and so may be made under a guard.
const char *json_quote(Arena *arena, const char *text);

// An object written in that way, a member to a line. Start one as `JsonObject object = {.text.arena = arena}`.
typedef struct JsonObject {
    Text text;
} JsonObject;

void add_json_member(JsonObject *object, const char *key, const char *json);
void add_json_text(JsonObject *object, const char *key, const char *text);
const char *end_json_object(JsonObject *object);

// A JSON string of the text. File names may be any bytes, so text that is not UTF-8 has its other bytes as '?'.
json_t *json_from_text(Arena *arena, const char *text);

// An object with the file, and the line and column of the start and of the end.
json_t *json_from_span(Arena *arena, Span span);

// Appends the value and a line end, and gives up the caller's reference to it.
void append_json(Text *out, json_t *value, size_t flags);

static inline void set_json_count(json_t *object, const char *key, uint64_t count) {
    json_object_set_new(object, key, json_integer((json_int_t)count));
}
