// What the libFuzzer targets share.
#pragma once

#include "tools/cli/diagnostics.h"

// Showing a message reads its source and its span, so that must be fuzzed too.
static inline void print_log_nowhere(const Log *log) {
    Capture messages;
    begin_capture(&messages);
    print_log(messages.stream, log);
    end_capture(log->arena, &messages);
}
