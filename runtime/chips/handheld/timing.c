// The clock, its alarm and the ticker, all on the chip's one counter.
#include "runtime/chips/chip.h"
#include "runtime/chips/handheld/handheld.h"
#include "runtime/chips/peripherals.h"

// With no ticker, the tick only lets the clock see that the count goes round.
enum { WRAP_WATCH_MICROS = 1 << 30 };

static struct {
    void (*on_clock)(void), (*on_ticker)(void);
    uint32_t ticker_micros;
} timing;

// Counted from now, so that a handler that was held up cannot set a time that has passed.
static void set_next_tick(void) {
    counter_set(CHANNEL_TICK, counter_now() + (timing.on_ticker ? timing.ticker_micros : WRAP_WATCH_MICROS));
}

static void on_match(void) {
    counter_take_match(CHANNEL_ALARM);
    if (counter_take_match(CHANNEL_TICK)) {
        set_next_tick();
        if (timing.on_ticker) timing.on_ticker();
    }
    if (timing.on_clock) timing.on_clock();
}

static void start_ticking(void) {
    uint32_t was_masked = board_mask_interrupts();
    set_next_tick();
    counter_listen(on_match);
    board_restore_interrupts(was_masked);
}

uint32_t chip_micros(void (*on_tick)(void)) {
    if (!timing.on_clock) {
        timing.on_clock = on_tick;
        start_ticking();
    }
    return counter_now();
}

bool chip_set_alarm(uint32_t micros) {
    counter_set(CHANNEL_ALARM, micros);
    return (int32_t)(micros - counter_now()) > 0;
}

void chip_start_ticker(uint32_t micros, void (*on_tick)(void)) {
    timing.ticker_micros = micros;
    timing.on_ticker = on_tick;
    start_ticking();
}
