// Formatted text and byte strings that grow in an arena.
#include "compiler/support/text.h"

#include <stdio.h>
#include <string.h>

void text_reserve(Text *text, size_t length) {
    if (text->bytes && text->length + length < text->capacity) return;
    text->capacity = MAX(text->capacity * 2, text->length + length + 1);
    char *grown = arena_allocate(text->arena, text->capacity);
    text->bytes = text->bytes ? memcpy(grown, text->bytes, text->length) : grown;
}

static char *extend(Text *text, size_t length) {
    text_reserve(text, length);
    char *end = text->bytes + text->length;
    text->length += length;
    end[length] = '\0';
    return end;
}

void text_append(Text *text, const void *bytes, size_t length) {
    if (length) memcpy(extend(text, length), bytes, length);
}

static void print_list(Text *text, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    vsnprintf(extend(text, length), length + 1, format, again);
    va_end(again);
}

void text_print(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_list(text, format, arguments);
    va_end(arguments);
}

const char *text_string(const Text *text) { return text->bytes ? text->bytes : ""; }

char *format_text_list(Arena *arena, const char *format, va_list arguments) {
    Text text = {.arena = arena};
    print_list(&text, format, arguments);
    return text.bytes;
}

char *format_text(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = format_text_list(arena, format, arguments);
    va_end(arguments);
    return text;
}

bool has_suffix(const char *text, const char *suffix) {
    size_t length = strlen(text);
    return length >= strlen(suffix) && strcmp(text + length - strlen(suffix), suffix) == 0;
}

bool has_prefix(const char *text, const char *prefix) { return strncmp(text, prefix, strlen(prefix)) == 0; }

Strings split_text(Arena *arena, const char *text, const char *separators) {
    Strings pieces = {0};
    while (*(text += strspn(text, separators))) {
        size_t length = strcspn(text, separators);
        PUSH(arena, pieces, format_text(arena, "%.*s", (int)length, text));
        text += length;
    }
    return pieces;
}

const char *join_text(Arena *arena, Strings pieces, const char *separator) {
    Text text = {.arena = arena};
    FOR_EACH (const char *, piece, pieces) text_print(&text, "%s%s", piece_index ? separator : "", piece);
    return text_string(&text);
}
