// The bytes that MakeCode's editor hides in the pixels of a PNG.
#pragma once

#include "compiler/support/text.h"

// Gives NULL, or else why there are none.
const char *find_hidden_bytes(Text *out, const char *png, size_t size);
