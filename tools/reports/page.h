// `thumbc report`: one self-contained page that shows where an image's bytes and a run's cycles went.
#pragma once

#include "tools/reports/profile.h"

typedef struct Report {
    const char *title;
    const Image *image;         // just linked; it may be too large for its board
    const char *failure;        // why it does not fit, or why its run went wrong; else ""
    const EmulatorResult *run;  // NULL if it was not run
    const Profile *profile;     // of that run, finished
} Report;

void write_report(Text *out, const Report *report);
