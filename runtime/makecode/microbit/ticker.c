// The ticker: channel 0 of its timer starts each tick, channel 1 rings within one, and channel 2 reads the step.
#include "runtime/makecode/microbit/ticker.h"

enum { CHANNEL_TICK = 0, CHANNEL_STEP = 4, CHANNEL_NOW = 8, PRESCALER = IS_V2 ? 7 : 8 };

static void (*clients[TICKER_CLIENT_COUNT])(void);

static void call(TickerClient client) {
    if (clients[client]) clients[client]();
}

static void on_compare(void) {
    bool is_new_tick = REGISTER(NRF_TIMER1, TIMER_COMPARE + CHANNEL_TICK);
    REGISTER(NRF_TIMER1, TIMER_COMPARE + CHANNEL_STEP) = 0;
    if (!is_new_tick) {
        call(TICKER_STEP);
        return;
    }
    REGISTER(NRF_TIMER1, TIMER_COMPARE + CHANNEL_TICK) = 0;
    call(TICKER_ROW);
    call(TICKER_BUTTONS);
}

void ticker_attach(TickerClient client, void (*handler)(void)) {
    allow_power_off();
    clients[client] = handler;
    if (REGISTER(NRF_TIMER1, TIMER_BITMODE) == TIMER_8_BITS) return;
    REGISTER(NRF_TIMER1, TIMER_BITMODE) = TIMER_8_BITS;
    REGISTER(NRF_TIMER1, TIMER_PRESCALER) = PRESCALER;
    REGISTER(NRF_TIMER1, NRF_INTENSET) =
        NRF_EVENT_BIT(TIMER_COMPARE + CHANNEL_TICK) | NRF_EVENT_BIT(TIMER_COMPARE + CHANNEL_STEP);
    board_attach_interrupt(NRF_INTERRUPT(NRF_TIMER1), on_compare);
    REGISTER(NRF_TIMER1, TIMER_START) = 1;
}

void ticker_set_asleep(bool is_asleep) {
    if (REGISTER(NRF_TIMER1, TIMER_BITMODE) == TIMER_8_BITS)
        REGISTER(NRF_TIMER1, is_asleep ? TIMER_STOP : TIMER_START) = 1;
}

bool ticker_ring_at(uint32_t step) {
    REGISTER(NRF_TIMER1, TIMER_CC + CHANNEL_STEP) = step;
    REGISTER(NRF_TIMER1, TIMER_CAPTURE + CHANNEL_NOW) = 1;
    return REGISTER(NRF_TIMER1, TIMER_CC + CHANNEL_NOW) < step;
}
