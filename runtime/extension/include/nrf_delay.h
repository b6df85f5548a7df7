// Nordic's waits, during which no other fiber runs.
#pragma once

#include "thumbc/clock.h"

static inline void nrf_delay_us(uint32_t micros) { thumbc_wait_micros(micros); }
static inline void nrf_delay_ms(uint32_t millis) { thumbc_wait_micros(1000 * millis); }
