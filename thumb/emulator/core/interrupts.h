// The interrupt controller and the system control block, which Unicorn leaves out: which exception runs next.
#pragma once

#include "thumb/emulator/core/machine.h"

void attach_interrupts(Machine *machine);

// The exception that would preempt what is running if interrupts were not masked, or 0.
int due_exception(const Interrupts *interrupts);

// Makes it pending, as a glitch on its line would. Returns false, having done nothing, unless it is enabled.
bool pend_interrupt(Interrupts *interrupts, int number);

// The innermost exception being handled, or 0 in a thread.
int active_exception(const Interrupts *interrupts);

// Returns the address of its handler.
uint32_t activate_exception(Interrupts *interrupts, int exception);
void finish_exception(Interrupts *interrupts);

// Since when no thread has had a deadline (see board_sleep), or NEVER.
Nanoseconds waiting_for_input_since(const Interrupts *interrupts);

bool is_reset_requested(const Interrupts *interrupts);
bool is_halted(const Interrupts *interrupts);
bool sleeps_deeply(const Interrupts *interrupts);
void resume_with_vectors(Interrupts *interrupts, uint32_t vector_table);
