// Playing in a terminal: the display in real time, and the keyboard as the buttons.
#pragma once

#include "thumb/emulator/core/machine.h"

typedef struct Player Player;

// Takes over the terminal until stop_playing().
Player *start_playing(Machine *machine);
void stop_playing(Player *player);
