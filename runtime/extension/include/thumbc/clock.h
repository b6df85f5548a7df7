// The runtime's clock, read in line, since drivers that time a pin have only a few microseconds for each reading.
#pragma once

#include "nrf.h"

static inline uint32_t thumbc_micros(void) {
    NRF_TIMER_Type *clock = (NRF_TIMER_Type *)0x40008000;
    clock->TASKS_CAPTURE[0] = 1;
    return clock->CC[0];
}

static inline void thumbc_wait_micros(uint32_t micros) {
    for (uint32_t start = thumbc_micros(); thumbc_micros() - start < micros;) continue;
}
