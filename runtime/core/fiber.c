// The scheduler. All fibers run on the one stack, from its top; a waiting fiber's part of it is copied into the heap,
// and later back to the same addresses. So a fiber costs only the stack that it is using when it waits.
#include "runtime/core/fiber.h"

#include "runtime/chips/board.h"
#include "runtime/core/assembly.h"
#include "runtime/core/call.h"
#include "runtime/core/collector.h"
#include "runtime/core/exception.h"
#include "runtime/core/memory.h"

DECLARE_IF_LINKED(deliver_posted_events);
DECLARE_IF_LINKED(raise_idle_event);

enum { FOREVER_PAUSE_MILLIS = 20 };

struct SavedStack {
    Header header;
    uint32_t words[];  // lowest address first
};

// The collector takes all that follows the first fiber's raw words for values.
static struct {
    Fiber main_fiber;
    FiberQueue ready;
    FiberQueue sleeping;  // in order of waking
} fibers;
static Fiber *running = &fibers.main_fiber;

static void queue_insert_after(FiberQueue *queue, Fiber *previous, Fiber *fiber) {
    Fiber **link = previous != NULL ? &previous->next : &queue->first;
    fiber->next = *link;
    *link = fiber;
    if (fiber->next == NULL) queue->last = fiber;
}

void queue_append(FiberQueue *queue, Fiber *fiber) { queue_insert_after(queue, queue->last, fiber); }

Fiber *queue_remove_after(FiberQueue *queue, Fiber *previous) {
    Fiber **link = previous != NULL ? &previous->next : &queue->first;
    Fiber *fiber = *link;
    *link = fiber->next;
    if (fiber->next == NULL) queue->last = previous;
    fiber->next = NULL;
    return fiber;
}

void queue_mark_stacks(const FiberQueue *queue) {
    for (const Fiber *fiber = queue->first; fiber != NULL; fiber = fiber->next)
        if (fiber->saved_words != 0) mark_ambiguous(fiber->saved->words, fiber->saved->words + fiber->saved_words);
}

void mark_fiber_stacks(void) {
    queue_mark_stacks(&fibers.ready);
    queue_mark_stacks(&fibers.sleeping);
}

void visit_fibers(Visitor *visit) {
    LINK_ALSO(mark_fiber_stacks);
    Value *first = (Value *)&fibers.main_fiber.next;
    visit(first, (Value *)(&fibers + 1) - first);
    visit((Value *)&running, 1);
}

// Pushes the callee-saved registers and calls `then` with the stack pointer. It returns when that stack is restored.
ASSEMBLY_ROUTINE static void capture_stack(IN_REGISTER void (*then)(const uint32_t *stack)) {
    ASSEMBLY(
        "   mov r1, r8\n"
        "   mov r2, r10\n"
        "   mov r3, r11\n"
        "   push {r1-r7, lr}\n"
        "   movs r1, r0\n"
        "   mov r0, sp\n"
        "   blx r1\n");
}

ASSEMBLY_ROUTINE _Noreturn static void restore_stack(IN_REGISTER uint32_t *stack, IN_REGISTER const uint32_t *saved,
                                                     IN_REGISTER uint32_t words) {
    ASSEMBLY(
        "   mov sp, r0\n"
        "   bl copy_words\n"
        "   pop {r1-r7}\n"
        "   mov r8, r1\n"
        "   mov r10, r2\n"
        "   mov r11, r3\n"
        "   pop {pc}\n");
}

// The registers are cleared, or the new fiber would keep the last one's objects alive.
ASSEMBLY_ROUTINE _Noreturn static void run_on_empty_stack(IN_REGISTER Fiber *fiber, IN_REGISTER FiberBody *body) {
    ASSEMBLY(
        "   ldr r2, =link_stack_top\n"
        "   mov sp, r2\n"
        "   movs r3, #0\n"
        "   .irp register, r4, r5, r6, r7, r8, r10, r11\n"
        "   mov \\register, r3\n"
        "   .endr\n"
        "   blx r1\n"
        "   bl fiber_exit\n");
}

_Noreturn static void run_first_ready(void) {
    running = queue_remove_after(&fibers.ready, NULL);
    uint32_t words = running->saved_words;
    running->saved_words = 0;
    innermost_handler = NULL;
    if (words == 0) run_on_empty_stack(running, running->body);
    restore_stack(link_stack_top - words, running->saved->words, words);
}

// The last wait's room serves again, unless it is too small or more than twice too large.
static void save_and_switch(const uint32_t *stack) {
    uint32_t words = link_stack_top - stack;
    if (running->saved == NULL || running->saved->header.words - WORDS_OF(SavedStack) - words > words) {
        running->saved = NULL;
        SavedStack *room = heap_allocate_words(CLASS_STACK, WORDS_OF(SavedStack) + words);
        running->saved = room;
    }
    copy_words(running->saved->words, stack, words);
    running->saved_words = words;
    run_first_ready();
}

INLINE BoardTime wake_time(const Fiber *sleeper) { return (BoardTime){sleeper->awaited, sleeper->awaited_micros}; }

static void wake_sleepers(void) {
    if (fibers.sleeping.first == NULL) return;
    BoardTime now = board_time();
    while (fibers.sleeping.first != NULL && !is_later(wake_time(fibers.sleeping.first), now))
        queue_append(&fibers.ready, queue_remove_after(&fibers.sleeping, NULL));
}

static void wait_until_one_is_ready(void) {
    static bool idle_raised;  // since the last sleep
    for (;;) {
        wake_sleepers();
        if (deliver_posted_events_if_linked) deliver_posted_events_if_linked();
        if (fibers.ready.first != NULL) return;
        idle_raised = !idle_raised && raise_idle_event_if_linked;
        if (idle_raised)
            raise_idle_event_if_linked();
        else if (fibers.sleeping.first != NULL)
            board_sleep_until(wake_time(fibers.sleeping.first));
        else if (deliver_posted_events_if_linked)
            board_sleep();
        else
            board_exit();
    }
}

// The running fiber is already in some queue. If it is also the next to run, its stack stays where it is.
static void let_others_run(void) {
    LINK_ALSO(visit_fibers);
    LINK_ALSO(fiber_exit);
    wait_until_one_is_ready();
    if (fibers.ready.first == running) {
        queue_remove_after(&fibers.ready, NULL);
        return;
    }
    Handler *handler = innermost_handler;
    capture_stack(save_and_switch);
    innermost_handler = handler;
}

void fiber_exit(void) {
    running->saved = NULL;
    running->subject = NULL;
    wait_until_one_is_ready();
    run_first_ready();
}

void fiber_wait_in(FiberQueue *queue, uint32_t awaited) {
    running->awaited = awaited;
    queue_append(queue, running);
    let_others_run();
}

// To the microsecond, since drivers count on a pause being no shorter than they asked.
OUT_OF_LINE static void sleep_for(int32_t millis) {
    BoardTime end = board_time();
    end.millis += millis;
    running->awaited = end.millis;
    running->awaited_micros = end.micros;
    Fiber *previous = fibers.sleeping.last;
    if (previous != NULL && is_later(wake_time(previous), end)) {
        previous = NULL;
        for (Fiber *fiber = fibers.sleeping.first; !is_later(wake_time(fiber), end); fiber = fiber->next)
            previous = fiber;
    }
    queue_insert_after(&fibers.sleeping, previous, running);
    let_others_run();
}

void fiber_sleep(int32_t millis) {
    forget_scratch_registers();
    if (millis >= 0) sleep_for(millis);
}

Fiber *fiber_new(FiberBody *body, void *subject) {
    LINK_ALSO(visit_fibers);
    LINK_ALSO(fiber_exit);
    Fiber *fiber = heap_allocate_words(CLASS_FIBER, WORDS_OF(Fiber));
    fiber->body = body;
    fiber->subject = subject;
    return fiber;
}

void fiber_make_ready(Fiber *fiber) { queue_append(&fibers.ready, fiber); }

static void run_once(Fiber *fiber) { call_function((Value)fiber->subject); }

static void run_forever(Fiber *fiber) {
    for (;;) {
        run_once(fiber);
        fiber_sleep(FOREVER_PAUSE_MILLIS);
    }
}

void fiber_start(Value function) { fiber_make_ready(fiber_new(run_once, (void *)function)); }
void fiber_start_forever(Value function) { fiber_make_ready(fiber_new(run_forever, (void *)function)); }
