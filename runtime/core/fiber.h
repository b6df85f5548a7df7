// Fibers, as the scheduler (fiber.c) and events (event.c) share them.
#pragma once

#include "runtime/core/value.h"

typedef struct Fiber Fiber;
typedef struct SavedStack SavedStack;
typedef void FiberBody(Fiber *fiber);

// A fiber that is not running is in exactly one queue, which is what keeps it alive. See FIBER_RAW_FIELDS.
struct Fiber {
    Header header;
    uint32_t argument;  // for a handler, its event's value
    uint32_t awaited;   // a millisecond or an event
    Fiber *next;
    FiberBody *body;
    void *subject;            // what the body runs: a function, or a listener
    SavedStack *saved;        // kept for the next wait
    uint32_t saved_words;     // 0 unless the fiber has started and another is running
    uint32_t awaited_micros;  // how far into the awaited millisecond
};

typedef struct FiberQueue {
    Fiber *first, *last;
} FiberQueue;

void queue_append(FiberQueue *queue, Fiber *fiber);

// Takes out the fiber after `previous`, or the first if that is NULL.
Fiber *queue_remove_after(FiberQueue *queue, Fiber *previous);

void queue_mark_stacks(const FiberQueue *queue);

// C pads its frames by pushing whatever the argument registers hold, and an old pointer there would keep its object
// alive for the whole wait. So a native that waits calls this first, in a function that does nothing else but pass the
// call on.
INLINE void forget_scratch_registers(void) {
    __asm__ volatile(".syntax unified\nmovs r2, #0\nmovs r3, #0" : : : "r2", "r3", "cc");
}

// The new fiber is in no queue yet.
Fiber *fiber_new(FiberBody *body, void *subject);
void fiber_make_ready(Fiber *fiber);

// Puts the running fiber in the queue, and returns once it has been made ready and its turn has come.
void fiber_wait_in(FiberQueue *queue, uint32_t awaited);

// Ends the running fiber. The board stops when no fiber is left and no event can start one.
_Noreturn void fiber_exit(void);

// The scheduler calls these if the program listens or waits for events.
void deliver_posted_events(void);
void raise_idle_event(void);
