// The bytes of the file that an invocation's input makes.
#pragma once

#include "tools/cli/building.h"

// Each appends them, and writes --stats. The extension of `output` picks the format.
void build_file(Log *log, const Invocation *invocation, const char *output, Text *contents);
void build_universal_file(Log *log, Invocation invocation, Text *contents);
