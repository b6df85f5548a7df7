// Playing in a terminal: the display in real time, and the keyboard as the buttons.
#pragma once

#include "thumb/emulator/emulator.h"

// It takes over the terminal for as long as the run lasts, and reads keys from standard input.
// What they do to the buttons is appended to `script`, as the lines of an input script.
const LivePlayer *terminal_player(Arena *arena, FILE *terminal, Text *script);
