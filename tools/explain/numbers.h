// Why arithmetic in a loop works on tagged values, and not on raw integers or doubles.
#pragma once

#include "tools/explain/finding.h"

// Only of the operators that `is_wanted` accepts, since each costs a search.
Findings explain_numbers(const Flows *flows, const CompileOptions *options,
                         bool (*is_wanted)(const void *context, const Finding *finding), const void *context);
