// Source files and places in them.
#pragma once

#include "compiler/support/list.h"

typedef struct Source {
    const char *path;     // as messages show it
    const char *package;  // the MakeCode package it came from, or NULL
    const char *text;     // UTF-8; a NUL follows it
    int length;
    bool is_library;  // part of the embedded library, the scope outside the program's
    bool is_bundled;  // of one of MakeCode's own packages, and not of an extension
    IntList line_starts;
} Source;

typedef LIST(const Source *) Sources;

// Written by whoever runs thumbc, and so no part of the library or of a package. `source` may be NULL.
static inline bool is_users_source(const Source *source) { return source && !source->is_library && !source->package; }

// Byte offsets, the end excluded. A zeroed span is nowhere.
typedef struct Span {
    const Source *source;
    int start, end;
} Span;

// Both count from 1; a column counts characters, not bytes.
typedef struct Position {
    int line, column;
} Position;

// Copies the text, without its byte-order mark if it has one.
Source *new_source(Arena *arena, const char *path, const char *text, size_t length);

// For a large file that no message will point into: it is neither copied nor searched for line ends.
Source *unindexed_source(Arena *arena, const char *path, const char *text, size_t length);

int span_line(Span span);
Position span_position(Span span);

// The line's text without its line end.
Span source_line(const Source *source, int line);
