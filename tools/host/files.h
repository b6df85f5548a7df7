// The reading and writing of whole files on the host.
#pragma once

#include <stdio.h>

#include "compiler/support/encoding.h"
#include "compiler/support/paths.h"

bool is_file(const char *path);
bool is_folder(const char *path);

// The one spelling of a path, or NULL if nothing is there.
const char *real_path(Arena *arena, const char *path);

// Gives NULL, or else the reason why not. It stops soon after MAX_FILE_MEGABYTES.
const char *try_to_read(Arena *arena, const char *path, Text *contents);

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
