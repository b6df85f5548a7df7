// The reading and writing of whole files on the host.
#pragma once

#include <stdio.h>

#include "compiler/support/encoding.h"
#include "compiler/support/paths.h"
#include "tools/host/disk.h"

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

// These make the folder first.
const char *try_to_write_in_folder(Arena *arena, const char *path, const Text *contents, WriteMode mode);
bool write_text_in_folder(Log *log, const char *path, const char *text, WriteMode mode);
