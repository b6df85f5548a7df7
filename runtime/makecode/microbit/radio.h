// The radio, as other drivers see it.
#pragma once

#include <stdbool.h>

// It hears nothing while the board sleeps.
void radio_set_asleep(bool is_asleep);
