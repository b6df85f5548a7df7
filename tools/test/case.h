// A test case: a program, and the comments in it that say what must happen.
#pragma once

#include "tools/host/files.h"

// One comment, such as `// prints: 42`.
typedef struct Expectation {
    const char *text;  // after the colon
    int line;
    int start;          // where the text is in the file
    bool follows_code;  // it is about its own line
} Expectation;

typedef LIST(Expectation) Expectations;

typedef enum ExpectationKind {
    EXPECT_PRINTS,
    EXPECT_PANICS,
    EXPECT_TRACES,
    EXPECT_ERROR,
    EXPECT_WARNING,
    EXPECT_OPTIONS,
    EXPECT_INPUT,
    EXPECT_SKIP,
    EXPECTATION_KIND_COUNT
} ExpectationKind;

typedef struct TestCase {
    const char *path;      // a .ts file or a project's folder
    const Source *source;  // the file, or the project's main.ts
    const Source *output;  // NAME.out, or NULL
    Expectations expected[EXPECTATION_KIND_COUNT];
} TestCase;

typedef struct TestCases {
    LIST(TestCase *) cases;
    Strings files_without_expectations;
} TestCases;

// Folders are searched to any depth, in order of name. A path that is no test and holds none goes to the log.
TestCases find_test_cases(Log *log, Strings paths);
