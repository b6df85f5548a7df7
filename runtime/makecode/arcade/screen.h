// The screen, for programs that draw the whole panel as one picture.
#pragma once

#include "runtime/core/value.h"

// As screen_update(), with a picture that covers the status bar's rows too.
void screen_update_panel(Value image);
