// What each family of chips supplies to the start-up, clock and panic code that all boards share.
#pragma once

#include "runtime/chips/board.h"
#include "runtime/chips/system.h"
#include "runtime/chips/traits.h"

// A bit of SCR that changes nothing for a `wfi` on this chip. It is set while no thread has a deadline, which is how
// the emulator knows that a program only waits for input. Deep sleep would stop a handheld's clocks.
enum { SCR_NO_DEADLINE = IS_HANDHELD ? SCR_EVENT_ON_PEND : SCR_SLEEP_DEEP };

// Starts the console and the clock.
void chip_start(void);

// A free-running count of microseconds. From the first call on, `on_tick` is called from an interrupt at least twice
// before the count wraps, and when an alarm rings.
uint32_t chip_micros(void (*on_tick)(void));

// Interrupts once, when the count reaches `micros`, which is at most a minute away. Returns false if it already has.
bool chip_set_alarm(uint32_t micros);

// Shows a panic's decimal digits for ever, where the board has the means.
_Noreturn void chip_show_panic(const uint8_t *digits, int count);
