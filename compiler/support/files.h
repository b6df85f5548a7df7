// Paths, and the reading and writing of whole files.
#pragma once

#include "compiler/support/log.h"
#include "compiler/support/text.h"

enum { MAX_FILE_MEGABYTES = 32 };

typedef LIST(const char *) Strings;

bool has_suffix(const char *text, const char *suffix);
bool has_prefix(const char *text, const char *prefix);

// How many of the leading bytes are well-formed UTF-8.
size_t utf8_prefix_length(const char *text, size_t length);

// The pieces between runs of the separators.
Strings split_text(Arena *arena, const char *text, const char *separators);

bool is_file(const char *path);
bool is_folder(const char *path);

// What follows the last slash, and what precedes it ("" if there is none).
const char *path_name(const char *path);
const char *path_folder(Arena *arena, const char *path);

// `path` as seen from `folder`, which may be "".
const char *join_path(Arena *arena, const char *folder, const char *path);

// The one spelling of a path, or NULL if nothing is there.
const char *real_path(Arena *arena, const char *path);

// Failures go to the log, at `named_at`: the place that asked for the file, or nowhere.
bool read_file(Log *log, Span named_at, const char *path, Text *contents);
bool read_standard_input(Log *log, Text *contents);
Source *read_source(Log *log, Span named_at, const char *path);

// A stream whose bytes are kept in memory.
typedef struct Capture {
    FILE *stream;
    char *bytes;
    size_t length;
} Capture;

void begin_capture(Capture *capture);
Text end_capture(Arena *arena, Capture *capture);

// Replaces the file in one step: after a failure or an interrupt it is as it was. "-" is standard output.
bool write_file(Log *log, const char *path, const Text *contents);
