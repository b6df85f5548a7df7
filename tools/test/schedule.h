// Running test cases side by side.
#pragma once

#include "tools/cli/invocation.h"
#include "tools/test/case.h"

typedef struct Verdict {
    const TestCase *test;
    bool is_in;
    const char *failure;  // a line and then the details, or NULL if it passed
    double seconds;
} Verdict;

// Fills in a verdict for each case, and passes each to `on_verdict` in the cases' order.
typedef void VerdictHandler(void *context, const Verdict *verdict);
void run_test_cases(Arena *arena, const Invocation *invocation, Verdict *verdicts, int count,
                    VerdictHandler *on_verdict, void *context);
