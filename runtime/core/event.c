// Events: a source and a value, 16 bits each. One wakes the fibers that wait for it, and starts a fiber for each
// handler that listens to it.
#include "runtime/core/event.h"

#include "runtime/chips/board.h"
#include "runtime/core/call.h"
#include "runtime/core/collector.h"
#include "runtime/core/fiber.h"

enum {
    // MakeCode's numbers.
    SOURCE_SCHEDULER = 15,
    SCHEDULER_IDLE = 2,
    SOURCE_NOTIFY_ONE = 1022,  // wakes only the first fiber that waits for SOURCE_NOTIFY
    SOURCE_NOTIFY = 1023,
    FIRST_FREE_NOTIFY_VALUE = 1024,

    // Only in the ring. Its value is an event's source and value, a byte each, and the next word is the stamp.
    SOURCE_STAMPED = 1020,

    // Events past these limits are dropped.
    POSTED_LIMIT = 32,
    BACKLOG_LIMIT = 20,
};

typedef union Event {
    uint32_t word;
    struct {
        uint16_t source, value;
    };
} Event;

// See FIBER_RAW_FIELDS.
typedef struct Listener {
    Header header;
    Event pattern;
    uint16_t flags;
    uint16_t unfinished;  // the fibers started for it, those in the backlog included
    struct Listener *next;
    Value handler;
    FiberQueue backlog;
} Listener;

static Listener *listeners;  // in order of registration
static FiberQueue waiting;
static uint32_t current_value, current_timestamp;

// Interrupt handlers write this ring, and threads read it. Each count has one writer, so neither needs a lock.
static volatile uint32_t posted[POSTED_LIMIT];
static volatile uint8_t posted_count, delivered_count;

DECLARE_IF_LINKED(event_observe);
DECLARE_IF_LINKED(event_post_stamped);

INLINE bool has_room_for(uint32_t words) { return (uint8_t)(posted_count - delivered_count) <= POSTED_LIMIT - words; }

INLINE void append_word(uint32_t word) {
    posted[posted_count % POSTED_LIMIT] = word;
    posted_count++;
}

void event_post(uint16_t source, uint16_t value) {
    if (has_room_for(1) && source != SOURCE_STAMPED) append_word((Event){.source = source, .value = value}.word);
    board_wake();
    if (event_observe_if_linked) event_observe_if_linked(source, value, 0);
}

void event_post_stamped(uint8_t source, uint8_t value, uint32_t stamp) {
    if (has_room_for(2)) {
        append_word((Event){.source = SOURCE_STAMPED, .value = source << 8 | value}.word);
        append_word(stamp);
    }
    board_wake();
    if (event_observe_if_linked) event_observe_if_linked(source, value, stamp);
}

void mark_waiting_stacks(void) { queue_mark_stacks(&waiting); }

void visit_listeners(Visitor *visit) {
    visit((Value *)&listeners, 1);
    visit((Value *)&waiting, WORDS_OF(FiberQueue));
}

static bool matches(Event pattern, Event event) {
    return (pattern.source == event.source || pattern.source == EVENT_ANY) &&
           (pattern.value == event.value || pattern.value == EVENT_ANY);
}

static void run_handler(Fiber *fiber) {
    Listener *listener = fiber->subject;
    current_value = fiber->argument;
    current_timestamp = fiber->awaited;
    call_function_with(listener->handler, tag_integer(fiber->argument));
    listener->unfinished--;
    if (listener->backlog.first != NULL) fiber_make_ready(queue_remove_after(&listener->backlog, NULL));
}

static void start_handler(Listener *listener, Event event, uint32_t stamp) {
    bool busy = listener->unfinished > 0 && !(listener->flags & EVENT_REENTRANT);
    if (busy && (listener->flags & EVENT_DROP_IF_BUSY || listener->unfinished > BACKLOG_LIMIT)) return;
    Fiber *fiber = fiber_new(run_handler, listener);
    fiber->argument = event.value;
    fiber->awaited = stamp ? stamp : (uint32_t)clock_micros();
    listener->unfinished++;
    if (busy)
        queue_append(&listener->backlog, fiber);
    else
        fiber_make_ready(fiber);
}

static void wake_waiters(Event event) {
    bool only_one = event.source == SOURCE_NOTIFY_ONE;
    if (only_one) event.source = SOURCE_NOTIFY;
    for (Fiber *previous = NULL, *fiber = waiting.first, *next; fiber != NULL; fiber = next) {
        next = fiber->next;
        if (!matches((Event){fiber->awaited}, event)) {
            previous = fiber;
            continue;
        }
        fiber_make_ready(queue_remove_after(&waiting, previous));
        if (only_one) return;
    }
}

static void deliver(Event event, uint32_t stamp) {
    wake_waiters(event);
    for (Listener *listener = listeners; listener != NULL; listener = listener->next)
        if (matches(listener->pattern, event)) start_handler(listener, event, stamp);
}

void deliver_posted_events(void) {
    LINK_ALSO(visit_listeners);
    for (; delivered_count != posted_count; delivered_count++) {
        Event event = {posted[delivered_count % POSTED_LIMIT]};
        uint32_t stamp = 0;
        if (event_post_stamped_if_linked && event.source == SOURCE_STAMPED) {
            event = (Event){.source = event.value >> 8, .value = event.value & 0xff};
            stamp = posted[++delivered_count % POSTED_LIMIT];
        }
        deliver(event, stamp);
    }
}

// Only those who ask for it by name get this event.
void raise_idle_event(void) {
    const Event idle = {.source = SOURCE_SCHEDULER, .value = SCHEDULER_IDLE};
    for (Listener *listener = listeners; listener != NULL; listener = listener->next)
        if (listener->pattern.word == idle.word && listener->unfinished == 0) start_handler(listener, idle, 0);
}

void event_raise(int32_t source, int32_t value) {
    deliver_posted_events();
    deliver((Event){.source = source, .value = value}, 0);
    if (event_observe_if_linked) event_observe_if_linked(source, value, 0);
}

void event_listen(int32_t source, int32_t value, Value handler, int32_t flags) {
    LINK_ALSO(raise_idle_event);
    LINK_ALSO(deliver_posted_events);
    deliver_posted_events();  // they happened before there was this handler
    const Event pattern = {.source = source, .value = value};
    Listener **link = &listeners;
    while (*link != NULL && (*link)->pattern.word != pattern.word) link = &(*link)->next;
    if (*link == NULL) *link = heap_allocate_words(CLASS_FIBER, WORDS_OF(Listener));
    (*link)->pattern = pattern;
    (*link)->handler = handler;
    (*link)->flags = flags;
}

void event_wait(int32_t source, int32_t value) {
    LINK_ALSO(deliver_posted_events);
    LINK_ALSO(mark_waiting_stacks);
    forget_scratch_registers();
    fiber_wait_in(&waiting, (Event){.source = source, .value = value}.word);
}

int32_t event_value(void) { return current_value; }
int32_t event_timestamp(void) { return current_timestamp; }

int32_t event_allocate_notify_value(void) {
    static uint16_t allocated;
    return FIRST_FREE_NOTIFY_VALUE + allocated++;
}
