// One run of one test case.
#pragma once

#include "tools/cli/invocation.h"
#include "tools/test/case.h"

// The ways that --thorough runs a case. Without it there is only the first, which changes no option.
int variant_count(const Invocation *invocation, const TestCase *test);

// The options that a variant adds, or "".
const char *variant_options(const Invocation *invocation, int variant);

// Compiles and runs the case. Returns whether it met its expectations; if not, `why` gets a line and the details.
bool judge_case(Text *why, const Invocation *invocation, const TestCase *test, int variant);
