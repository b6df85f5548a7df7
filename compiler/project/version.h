// Semantic versions, compared as pxt compares them.
#pragma once

#include "compiler/support/base.h"

// "1.2.3", perhaps after a "v" and before "-beta.1" or "+build".
bool is_version(const char *text);

// Negative if `left` is the earlier. Text that is no version, such as a commit or "*", is later than any version.
int compare_versions(const char *left, const char *right);
