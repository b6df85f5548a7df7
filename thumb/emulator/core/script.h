// Input scripts: a line for each thing that happens to the board, such as `500 press A`.
#pragma once

#include "thumb/emulator/core/machine.h"

// Checks the whole script against the machine's buttons and commands, and arranges for it to be played.
// Returns false, having reported why, if it is wrong.
bool schedule_script(Machine *machine, const Source *script, Log *log);
