// Formatted text and byte strings that grow in an arena.
#pragma once

#include <stdarg.h>

#include "compiler/support/list.h"

// Start one as `Text text = {.arena = arena}`. A NUL always follows the bytes.
typedef struct Text {
    Arena *arena;
    char *bytes;
    size_t length, capacity;
} Text;

// Makes room for that many more bytes.
void text_reserve(Text *text, size_t length);

void text_append(Text *text, const void *bytes, size_t length);
void text_print(Text *text, const char *format, ...) PRINTF_LIKE(2);
const char *text_string(const Text *text);

char *format_text(Arena *arena, const char *format, ...) PRINTF_LIKE(2);
char *format_text_list(Arena *arena, const char *format, va_list arguments);

typedef LIST(const char *) Strings;

bool has_suffix(const char *text, const char *suffix);
bool has_prefix(const char *text, const char *prefix);

// The pieces between runs of the separators, and the way back.
Strings split_text(Arena *arena, const char *text, const char *separators);
const char *join_text(Arena *arena, Strings pieces, const char *separator);
