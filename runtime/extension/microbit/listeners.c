// Fibers and event listeners that run an extension's own functions.
#include "runtime/core/fiber.h"
#include "runtime/makecode/microbit/microbit.h"

// Last, since it repeats prototypes of the others.
#include "runtime/extension/include/thumbc/drivers.h"

// Wakes every listener's fiber, to look at its queue. No listener is told of it.
enum { SOURCE_LISTENERS = 1021, QUEUE_FILLED = 1 };

static ExtensionListener *listeners;

// The collector follows a fiber's subject, so that has the function, whose odd address passes for a number.
static void run_fiber(Fiber *fiber) {
    void *argument = (void *)fiber->argument;
    void (*then)(void *) = (void (*)(void *))fiber->awaited;
    ((void (*)(void *))fiber->subject)(argument);
    if (then) then(argument);
}

void extension_start_fiber(void (*body)(void *), void *argument, void (*then)(void *)) {
    Fiber *fiber = fiber_new(run_fiber, (void *)body);
    fiber->argument = (uint32_t)argument;
    fiber->awaited = (uint32_t)then;
    fiber_make_ready(fiber);
}

static void enqueue(ExtensionListener *listener, const ExtensionEvent *event) {
    uint32_t was_masked = board_mask_interrupts(), count = listener->count;
    if (count < (listener->drops_if_busy ? 1 : EXTENSION_QUEUE_LIMIT)) {
        listener->queue[(listener->first + count) % EXTENSION_QUEUE_LIMIT] = *event;
        listener->count++;
        if (count == 0) event_post(SOURCE_LISTENERS, QUEUE_FILLED);
    }
    board_restore_interrupts(was_masked);
}

static bool is_wanted(const ExtensionListener *listener, const ExtensionEvent *event) {
    return !listener->is_ignored && (listener->source == event->source || listener->source == EVENT_ANY) &&
           (listener->value == event->value || listener->value == EVENT_ANY);
}

void event_observe(uint16_t source, uint16_t value, uint32_t stamp) {
    if (source == SOURCE_LISTENERS) return;
    ExtensionEvent event = {source, value, stamp ? stamp : board_micros()};
    for (ExtensionListener *listener = listeners; listener; listener = listener->next)
        if (is_wanted(listener, &event)) (listener->is_immediate ? listener->call : enqueue)(listener, &event);
}

static void serve_queue(void *argument) {
    ExtensionListener *listener = argument;
    for (;;) {
        while (listener->count == 0) event_wait(SOURCE_LISTENERS, QUEUE_FILLED);
        if (!listener->is_ignored) listener->call(listener, &listener->queue[listener->first]);
        uint32_t was_masked = board_mask_interrupts();
        listener->first = (listener->first + 1) % EXTENSION_QUEUE_LIMIT;
        listener->count--;
        board_restore_interrupts(was_masked);
    }
}

void extension_listen(ExtensionListener *listener) {
    LINK_ALSO(event_observe);
    ExtensionListener *volatile *link = &listeners;
    while (*link) link = &(*link)->next;
    *link = listener;
    if (!listener->is_immediate) extension_start_fiber(serve_queue, listener, NULL);
}

ExtensionListener *extension_first_listener(void) { return listeners; }

// The ring of posted events has one writer at a time.
void extension_raise(uint16_t source, uint16_t value) {
    uint32_t exception;
    __asm__ volatile("mrs %0, ipsr" : "=r"(exception));
    if (exception)
        event_post(source, value);
    else
        event_raise(source, value);
}
