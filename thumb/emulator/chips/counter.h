// A timer's count, worked out from the time when it is asked for.
#pragma once

#include "thumb/emulator/core/machine.h"

// Counting is in ticks, which do not wrap. The count is the ticks modulo the period.
typedef struct Counter {
    uint32_t kilohertz, divisor;  // of its clock; 0 kHz while it stands still
    uint64_t period;
    Nanoseconds since;  // when it had `first` ticks
    uint64_t first;
    uint64_t previous, ticks;  // at the last two calls of advance_counter()
} Counter;

void advance_counter(Counter *counter, Nanoseconds now);

// Whether the count became `value` between those two calls.
bool counter_passed(const Counter *counter, uint64_t value);

// When it next will, or NEVER.
Nanoseconds counter_reaches(const Counter *counter, uint64_t value);

static inline uint32_t counter_count(const Counter *counter) { return (uint32_t)(counter->ticks % counter->period); }

// Each of these comes after advance_counter().
void set_counter_rate(Counter *counter, Nanoseconds now, uint32_t kilohertz, uint32_t divisor, uint64_t period);
void set_counter_count(Counter *counter, Nanoseconds now, uint32_t count);

// How long that many ticks take. The counter must be running.
Nanoseconds counter_duration(const Counter *counter, uint64_t ticks);
