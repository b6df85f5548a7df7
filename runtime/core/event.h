// Events, as drivers raise them. natives.def has the rest: event_listen, event_raise, event_wait, fiber_sleep and
// fiber_start, which a driver may call from a thread.
#pragma once

#include "runtime/core/value.h"

enum { EVENT_ANY = 0 };

// MakeCode's flags: what becomes of an event whose handler is still running. By default it waits its turn.
enum { EVENT_REENTRANT = 0x08, EVENT_QUEUE_IF_BUSY = 0x10, EVENT_DROP_IF_BUSY = 0x20 };

// Raises an event from an interrupt handler; threads see it when the running fiber waits. Since no thread runs
// between a test and event_wait(), a driver can write `while (!done) event_wait(...)`.
void event_post(uint16_t source, uint16_t value);

// The same, and its handlers get `stamp`, unless that is 0, as the event's timestamp in place of the time.
void event_post_stamped(uint8_t source, uint8_t value, uint32_t stamp);

// If something links this, it is told of each event at the moment that it is posted or raised.
void event_observe(uint16_t source, uint16_t value, uint32_t stamp);
