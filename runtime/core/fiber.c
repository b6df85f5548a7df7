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

enum { FOREVER_PAUSE_MILLIS = 20, SMALLEST_PIECE_WORDS = 8 };

// A waiting fiber's stack, lowest address first. It is in one piece unless the heap has only small gaps.
struct StackPiece {
    Header header;
    StackPiece *next;
    uint32_t words[];
};

INLINE uint32_t piece_capacity(const StackPiece *piece) { return piece->header.words - WORDS_OF(StackPiece); }
INLINE uint32_t words_in_piece(const StackPiece *piece, uint32_t left) {
    return piece->next != NULL ? piece_capacity(piece) : left;
}

static Fiber main_fiber;
static Fiber *running = &main_fiber;
static FiberQueue ready;
static FiberQueue sleeping;  // in order of waking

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

static void mark_fiber(Fiber *fiber) {
    const void *const parts[] = {fiber, fiber->subject};
    mark_ambiguous(parts, parts + sizeof parts / sizeof *parts);
    uint32_t left = fiber->saved_words;
    for (const StackPiece *piece = fiber->saved; piece != NULL; piece = piece->next) {
        uint32_t words = left != 0 ? words_in_piece(piece, left) : 0;
        mark_ambiguous(&piece, &piece + 1);
        mark_ambiguous(piece->words, piece->words + words);
        left -= words;
    }
}

void queue_mark(const FiberQueue *queue) {
    for (Fiber *fiber = queue->first; fiber != NULL; fiber = fiber->next) mark_fiber(fiber);
}

void mark_fibers(void) {
    mark_fiber(running);
    queue_mark(&ready);
    queue_mark(&sleeping);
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

static void copy_stack_back(uint32_t *stack, const StackPiece *piece) {
    for (; piece != NULL; piece = piece->next)
        stack = copy_words(stack, piece->words, words_in_piece(piece, link_stack_top - stack));
}

ASSEMBLY_ROUTINE _Noreturn static void restore_stack(IN_REGISTER uint32_t *stack, IN_REGISTER const StackPiece *saved) {
    ASSEMBLY(
        "   mov sp, r0\n"
        "   bl %c[copy]\n"
        "   pop {r1-r7}\n"
        "   mov r8, r1\n"
        "   mov r10, r2\n"
        "   mov r11, r3\n"
        "   pop {pc}\n",
        CONSTANT(copy, copy_stack_back));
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
    running = queue_remove_after(&ready, NULL);
    uint32_t words = running->saved_words;
    running->saved_words = 0;
    innermost_handler = NULL;
    if (words == 0) run_on_empty_stack(running, running->body);
    restore_stack(link_stack_top - words, running->saved);
}

OUT_OF_LINE static void allocate_pieces(uint32_t left) {
    running->saved = NULL;
    for (uint32_t size = left; left > 0; size = size < left ? size : left) {
        StackPiece *piece = (size > SMALLEST_PIECE_WORDS ? heap_try_allocate : heap_allocate_words)(
            CLASS_FIBER, WORDS_OF(StackPiece) + size);
        if (piece == NULL) {
            size = (size + 1) / 2;
            continue;
        }
        piece->next = running->saved;
        running->saved = piece;
        left -= size;
    }
}

static void save_and_switch(const uint32_t *stack) {
    uint32_t words = link_stack_top - stack;
    StackPiece *piece = running->saved;
    if (piece == NULL || piece->next != NULL || piece_capacity(piece) - words > words) allocate_pieces(words);
    for (piece = running->saved; piece != NULL; piece = piece->next) {
        uint32_t count = words_in_piece(piece, link_stack_top - stack);
        copy_words(piece->words, stack, count);
        stack += count;
    }
    running->saved_words = words;
    run_first_ready();
}

INLINE bool is_later(uint32_t time, uint32_t other) { return (int32_t)(time - other) > 0; }

static void wake_sleepers(void) {
    if (sleeping.first == NULL) return;
    uint32_t now = board_millis();
    while (sleeping.first != NULL && !is_later(sleeping.first->awaited, now))
        queue_append(&ready, queue_remove_after(&sleeping, NULL));
}

static void wait_until_one_is_ready(void) {
    static bool idle_raised;  // since the last sleep
    for (;;) {
        wake_sleepers();
        if (deliver_posted_events_if_linked) deliver_posted_events_if_linked();
        if (ready.first != NULL) return;
        idle_raised = !idle_raised && raise_idle_event_if_linked;
        if (idle_raised)
            raise_idle_event_if_linked();
        else if (sleeping.first != NULL)
            board_sleep_until(sleeping.first->awaited);
        else if (deliver_posted_events_if_linked)
            board_sleep();
        else
            board_exit();
    }
}

// The running fiber is already in some queue. If it is also the next to run, its stack stays where it is.
static void let_others_run(void) {
    LINK_ALSO(mark_fibers);
    LINK_ALSO(fiber_exit);
    wait_until_one_is_ready();
    if (ready.first == running) {
        queue_remove_after(&ready, NULL);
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

void fiber_sleep(int32_t millis) {
    if (millis < 0) return;
    running->awaited = board_millis() + millis;
    Fiber *previous = sleeping.last;
    if (previous != NULL && is_later(previous->awaited, running->awaited)) {
        previous = NULL;
        for (Fiber *fiber = sleeping.first; !is_later(fiber->awaited, running->awaited); fiber = fiber->next)
            previous = fiber;
    }
    queue_insert_after(&sleeping, previous, running);
    let_others_run();
}

Fiber *fiber_new(FiberBody *body, void *subject) {
    LINK_ALSO(mark_fibers);
    LINK_ALSO(fiber_exit);
    Fiber *fiber = heap_allocate_words(CLASS_FIBER, WORDS_OF(Fiber));
    fiber->body = body;
    fiber->subject = subject;
    return fiber;
}

void fiber_make_ready(Fiber *fiber) { queue_append(&ready, fiber); }

static void run_once(Fiber *fiber) { call_function((Value)fiber->subject); }

static void run_forever(Fiber *fiber) {
    for (;;) {
        run_once(fiber);
        fiber_sleep(FOREVER_PAUSE_MILLIS);
    }
}

void fiber_start(Value function) { fiber_make_ready(fiber_new(run_once, (void *)function)); }
void fiber_start_forever(Value function) { fiber_make_ready(fiber_new(run_forever, (void *)function)); }
