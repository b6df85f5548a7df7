// Clears the registers and the places in the frame that still point at objects which the function is done with. The
// collector takes any word there for a root, and after inlining a frame may outlive those objects by far.
//
// Needs: places, and live ranges. Selection marks the points where it is worth doing with STEP_SCRUB.
#pragma once

#include "thumb/emit/registers/moves.h"

void plan_scrubs(MachineCode *machine);
void write_scrub(Writer *writer, const Step *step);
