// The power extension: when a v2 goes to sleep, and what wakes it. The rules are CODAL's. A v1 only pauses.
#include "runtime/core/fiber.h"
#include "runtime/makecode/microbit/microbit-v2/deep_sleep.h"
#include "runtime/makecode/microbit/microbit-v2/interface.h"

enum { ID_POWER_MANAGER = 40, EVENT_AWAKE = 1, ID_POWER_TIMERS = 9000, MODE_WAIT = 1, SLEEP_ALLOWED = 1 };
enum { SHORTEST_SLEEP_MILLIS = 100, SHORTEST_WAKE_MILLIS = 500, POLL_MILLIS = 4, TIMER_LIMIT = 32 };

static uint32_t timers_in_use, timer_ends[TIMER_LIMIT];  // each ends a sleep
static uint32_t waking_pins, woken_at;
static int32_t preventions;
static bool is_requested;

static uint32_t start_timer(uint32_t millis) {
    if (timers_in_use == UINT32_MAX) panic_with_code(PANIC_CODE_INVALID_ARGUMENT);
    uint32_t timer = __builtin_ctz(~timers_in_use);
    timers_in_use |= 1U << timer;
    timer_ends[timer] = board_millis() + millis;
    return timer;
}

static int32_t millis_left(uint32_t timer) { return (int32_t)(timer_ends[timer] - board_millis()); }

static void sleep_when_allowed(Fiber *fiber) {
    (void)fiber;
    do fiber_sleep(POLL_MILLIS);
    while (preventions > 0 || interface_is_busy || board_millis() - woken_at < SHORTEST_WAKE_MILLIS);
    is_requested = false;
    int32_t millis = INT32_MAX;
    for (uint32_t timer = 0; timer < TIMER_LIMIT; timer++)
        if (timers_in_use >> timer & 1 && millis_left(timer) < millis) millis = millis_left(timer);
    if (millis >= SHORTEST_SLEEP_MILLIS) {
        deep_sleep(waking_pins, timers_in_use != 0, board_millis() + millis);
        woken_at = board_millis();
    }
    event_raise(ID_POWER_MANAGER, EVENT_AWAKE);
}

void power_request_sleep(int32_t mode) {
    if (!IS_V2) return fiber_sleep(0);
    allow_power_off();
    if (!is_requested) fiber_make_ready(fiber_new(sleep_when_allowed, NULL));
    is_requested = true;
    if (mode == MODE_WAIT) event_wait(ID_POWER_MANAGER, EVENT_AWAKE);
}

// If something else ends the sleep, the rest of the time is spent awake.
void power_sleep_for(int32_t millis) {
    if (!IS_V2 || millis <= SHORTEST_SLEEP_MILLIS) {
        preventions++;
        fiber_sleep(millis);
        preventions--;
        return;
    }
    uint32_t timer = start_timer(millis);
    power_request_sleep(MODE_WAIT);
    fiber_sleep(millis_left(timer));
    timers_in_use &= ~(1U << timer);
}

void power_allow_sleep(int32_t choice) { preventions += choice == SLEEP_ALLOWED ? -1 : 1; }
bool power_may_sleep(void) { return IS_V2 && preventions <= 0; }

static void raise_at_intervals(Fiber *fiber) {
    uint32_t timer = untag_integer((Value)fiber->subject), interval = fiber->argument;
    for (;;) {
        event_raise(ID_POWER_TIMERS, (int32_t)timer + 1);
        timer_ends[timer] += interval;
        fiber_sleep(millis_left(timer) > 0 ? millis_left(timer) : 0);
    }
}

void power_wake_every(int32_t millis, Value handler) {
    require_v2();
    uint32_t timer = start_timer(0);
    listen_for(ID_POWER_TIMERS, (int32_t)timer + 1, handler);
    Fiber *fiber = fiber_new(raise_at_intervals, (void *)tag_integer((int32_t)timer));
    fiber->argument = millis > 0 ? millis : 1;
    fiber_make_ready(fiber);
}

// 0 unless it is A, B, P0, P1 or P2.
static uint32_t pin_bit(int32_t source) {
    if (!IS_V2) return 0;
    if (source == ID_BUTTON_A || source == ID_BUTTON_B)
        return 1 << (source == ID_BUTTON_A ? EDGE_BUTTON_A : EDGE_BUTTON_B);
    return source >= ID_P0 && source <= ID_P0 + 2 ? 1 << (source - ID_P0) : 0;
}

void power_set_waker(int32_t source, bool wakes) {
    waking_pins = wakes ? waking_pins | pin_bit(source) : waking_pins & ~pin_bit(source);
}
void power_add_waker(int32_t source) { power_set_waker(source, true); }
bool power_has_waker(int32_t source) { return waking_pins & pin_bit(source); }
