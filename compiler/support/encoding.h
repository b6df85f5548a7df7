// From a file's bytes to its text.
#pragma once

#include "compiler/support/log.h"

enum { MAX_FILE_MEGABYTES = 32 };

// How many of the leading bytes are well-formed UTF-8.
size_t utf8_prefix_length(const char *text, size_t length);

// The bytes are UTF-8, or UTF-16 after a byte-order mark. Anything else is reported at `named_at`, and gives NULL.
Source *decode_source(Log *log, Span named_at, const char *path, const char *bytes, size_t size);
