// The arithmetic of a timer's count.
#include "thumb/emulator/chips/counter.h"

void advance_counter(Counter *counter, Nanoseconds now) {
    counter->previous = counter->ticks;
    if (!counter->kilohertz) return;
    Nanoseconds elapsed = now - counter->since;
    uint64_t cycles =
        elapsed / MILLISECOND * counter->kilohertz + elapsed % MILLISECOND * counter->kilohertz / MILLISECOND;
    counter->ticks = counter->first + cycles / counter->divisor;
}

static uint64_t next_tick_with(const Counter *counter, uint64_t after, uint64_t value) {
    return after + 1 + (value + counter->period - (after + 1) % counter->period) % counter->period;
}

bool counter_passed(const Counter *counter, uint64_t value) {
    return value < counter->period && next_tick_with(counter, counter->previous, value) <= counter->ticks;
}

Nanoseconds counter_duration(const Counter *counter, uint64_t ticks) {
    uint64_t cycles = ticks * counter->divisor, kilohertz = counter->kilohertz;
    return cycles / kilohertz * MILLISECOND + (cycles % kilohertz * MILLISECOND + kilohertz - 1) / kilohertz;
}

Nanoseconds counter_reaches(const Counter *counter, uint64_t value) {
    if (!counter->kilohertz || value >= counter->period) return NEVER;
    return counter->since + counter_duration(counter, next_tick_with(counter, counter->ticks, value) - counter->first);
}

void set_counter_count(Counter *counter, Nanoseconds now, uint32_t count) {
    counter->since = now;
    counter->first = counter->previous = counter->ticks = count;
}

void set_counter_rate(Counter *counter, Nanoseconds now, uint32_t kilohertz, uint32_t divisor, uint64_t period) {
    if (kilohertz == counter->kilohertz && divisor == counter->divisor && period == counter->period) return;
    set_counter_count(counter, now, counter->period ? counter_count(counter) : 0);
    counter->kilohertz = kilohertz;
    counter->divisor = divisor;
    counter->period = period;
}
