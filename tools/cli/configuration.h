// Changing a project's pxt.json, and leaving the rest of its text as the user laid it out.
#pragma once

#include "compiler/project/json.h"

// The whole text that the object lies in, with that member of it set to `json`.
const char *with_json_member(Arena *arena, Span object, const char *key, const char *json);
