// The .lzma format, in which MakeCode compresses a project's source.
#pragma once

#include "compiler/support/text.h"

// Gives NULL, or else what is wrong. Bytes after the stream's end are ignored. It stops past MAX_FILE_MEGABYTES.
const char *expand_lzma(Text *out, const char *bytes, size_t size);

void compress_lzma(Text *out, const char *bytes, size_t size);
