// The processor: Unicorn, with the exception entry and return, sleep and counting that it lacks.
#pragma once

#include "thumb/emulator/core/machine.h"

// The machine's flash and RAM must exist. The processor starts from reset.
void open_processor(Machine *machine);
void close_processor(Machine *machine);

// Returns when the time comes or the run ends.
void run_processor(Machine *machine, Nanoseconds until);

// Fills in the result's state and costs.
void report_processor(Machine *machine);

// Of the basic block that ran last.
uint32_t running_address(const Machine *machine);
