// Showing the log, for people or for programs.
#pragma once

#include "tools/cli/invocation.h"

void print_log(FILE *out, const Log *log);

// The line that the span starts on, and a caret under the span.
void print_excerpt(FILE *out, Span span);

// Prints the diagnostics gathered since the last call to standard error. With --json, each is one line of JSON.
void flush_log(Log *log, const Invocation *invocation);
