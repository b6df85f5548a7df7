// The user's settings for npm, which say how this machine reaches the outside.
#pragma once

#include "compiler/support/text.h"

// Such as "registry" or "https-proxy". NULL if it is not set.
const char *npm_setting(Arena *arena, const char *key);
