// Calls from WebAssembly to the JavaScript that hosts it. tools/web/shared/compiler.js lists what there is to call.
#pragma once

#include "compiler/support/text.h"

typedef struct HostAnswer {
    const char *failure;  // NULL, or else the reason, which lasts
    const char *bytes;    // until the next call, and followed by a zero. Empty after a failure, and for false
    size_t size;
} HostAnswer;

// `texts` ends with a NULL.
HostAnswer call_host(const char *name, const char *const *texts, const void *bytes, size_t size);

#define TEXTS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define ASK_HOST(name, ...) call_host(name, TEXTS(__VA_ARGS__), NULL, 0)

// These copy an answer. An empty one is NULL, or a list with no lines.
const char *host_text(Arena *arena, HostAnswer answer);
Strings host_lines(Arena *arena, HostAnswer answer);
