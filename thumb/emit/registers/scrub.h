// Clears the registers and the words of the frame that may still point at objects which the function is done with. The
// collector takes any word there for a root, so one stale word in a frame that lasts can keep a whole queue alive.
//
// Needs:  places, and live ranges. Selection marks the points where the frame may have to last with STEP_SCRUB.
// Leaves: at each point, no pointer in a dead place of this frame. Every frame below a lasting one is at such a point.
#pragma once

#include "thumb/emit/registers/moves.h"

bool has_scrubs(const MachineCode *machine);

// `frame_size` is all that lies below the saved registers.
void plan_scrubs(MachineCode *machine, int frame_size);
void write_scrub(Writer *writer, const Step *step);
