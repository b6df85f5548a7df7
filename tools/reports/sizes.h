// An image's sizes as tables and as JSON.
#pragma once

#include "compiler/support/log.h"
#include "compiler/support/text.h"
#include "thumb/debug/sizes.h"

// Each table shows at most `top` rows, and one more for the sum of the others.
void append_size_tables(Text *out, const Image *image, int top);
void append_size_json(Text *out, const Image *image);

// Reads what append_size_json() wrote. Gives NULL after an error.
SizeNode *read_size_json(Log *log, const char *path);

// What grew and what shrank.
void append_size_changes(Text *out, const SizeNode *before, const SizeNode *after, int top, bool as_json);

// The help for a program that does not fit: what takes the most of the memory that ran out.
const char *describe_largest_parts(Arena *arena, const Image *image);
