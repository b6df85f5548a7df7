// Text on the LEDs, in the two ways between which show_string() chooses. Each waits its turn, and until it is done.
#pragma once

#include "runtime/core/value.h"

void show_text_scrolling(Value text, int32_t millis_per_column);
void show_text_by_letter(Value text, int32_t millis_per_letter);
