// Test results in the XML that JUnit made common among CI services.
#pragma once

#include "tools/test/schedule.h"

void write_junit(Log *log, const char *path, const Verdict *verdicts, int count);
