// The accelerometer and the magnetometer.
#pragma once

#include "runtime/makecode/microbit/microbit.h"

// In MakeCode's axes: x is to the right, y towards the edge connector, and z out of the display.
typedef struct Vector {
    int32_t axes[3];
} Vector;

enum { AXIS_X, AXIS_Y, AXIS_Z, AXIS_COUNT };

// Where gravity pulls, 1024 to the g.
Vector motion_read_acceleration(void);

// In nanotesla, with the board's own field still in it. As in MakeCode, it points against the field: south and up.
Vector motion_read_field(void);

// One axis, or for any other dimension the length.
int32_t vector_dimension(Vector vector, int32_t dimension);

// Widens the accelerometer's range to this many g, if it is narrower.
void motion_require_range(int32_t range);

// The v2 only. Stops the sensors that are in use, or starts them again.
void motion_set_asleep(bool is_asleep);

void gestures_start(void);
