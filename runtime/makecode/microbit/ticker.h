// A steady interrupt for the drivers that scan or poll. It is TIMER1, counting round in 256 steps.
#pragma once

#include "runtime/makecode/microbit/microbit.h"

enum { TICK_MICROS = IS_V2 ? 2048 : 4096 };

typedef enum TickerClient {
    TICKER_ROW,      // these two at the start of each tick
    TICKER_BUTTONS,  //
    TICKER_STEP,     // at the step that ticker_ring_at() named
    TICKER_CLIENT_COUNT
} TickerClient;

void ticker_attach(TickerClient client, void (*handler)(void));

void ticker_set_asleep(bool is_asleep);

// Returns false if the tick is already past that step. Step 0 never rings.
bool ticker_ring_at(uint32_t step);
