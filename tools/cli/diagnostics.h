// Showing the log, for people or for programs.
#pragma once

#include "tools/cli/invocation.h"

// Prints the diagnostics gathered since the last call to standard error. With --json, each is one line of JSON.
void flush_log(Log *log, const Invocation *invocation);
