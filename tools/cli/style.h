// Colour for text that goes to a terminal.
#pragma once

#include <stdio.h>

typedef enum Style { STYLE_PLAIN, STYLE_BOLD, STYLE_ERROR, STYLE_WARNING, STYLE_GOOD, STYLE_HELP } Style;

#define ERASE_LINE "\r\033[K"

// The escape sequence that starts the style; "" unless `out` is a terminal and NO_COLOR is unset.
const char *style(FILE *out, Style wanted);
