// `thumbc report`: one self-contained page that shows where an image's bytes and a run's cycles went.
#pragma once

#include "thumb/emulator/emulator.h"

// Appends the page. The image is one just linked, and the run is of that image, made with `wants_costs`.
void write_report(Text *out, const char *title, const Image *image, const EmulatorResult *run);
