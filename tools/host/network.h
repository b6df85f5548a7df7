// Downloading.
#pragma once

#include "compiler/support/text.h"

typedef struct Download {
    const char *address;
    // Each may be NULL. The usual variables, such as https_proxy, then decide.
    const char *proxy, *unproxied_hosts, *certificates_file;
    void (*on_progress)(uint64_t received, uint64_t total);  // may be NULL. The total is 0 if it is not known
} Download;

// Waits for the answer, following redirections, and appends its body. Gives NULL if an answer came, whatever its HTTP
// status, or else the reason why none did. It gives up past MAX_FILE_MEGABYTES.
const char *download(const Download *request, int *status, Text *body);
