// JavaScript's regular expressions, as MakeCode's targets write them in their upgrade rules.
#pragma once

#include "compiler/support/text.h"

// Where the pattern first matches, or -1. A pattern that cannot be read matches nothing.
int find_pattern(const char *pattern, const char *text);

// As `text.replace(new RegExp(pattern, "g"), replacement)`.
const char *replace_pattern(Arena *arena, const char *pattern, const char *text, const char *replacement);
