// Buttons and touch pads.
#pragma once

#include "runtime/makecode/microbit/microbit.h"

// Makes A and B raise events. Once something listens to ID_BUTTON_AB, pressing both is no longer a click of each.
void buttons_start(int32_t source);

// While A or B is disabled it is not read, and its pin is free for other uses.
void button_enable(int32_t id, bool is_enabled);

void touch_start(int32_t id);
