// Pictures of the display during a run: those that a script asks for, and a film.
#pragma once

#include "thumb/emulator/core/device.h"

// Adds the command `screenshot`, and fills the result's `film` if that is wanted. The board must be wired already.
void attach_camera(Machine *machine);
