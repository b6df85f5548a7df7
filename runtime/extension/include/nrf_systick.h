// Nordic's calls for the v2's SysTick, a 24-bit counter of cycles that counts down.
#pragma once

#include "nrf.h"

#define NRF_SYSTICK_VAL_MASK SysTick_VAL_CURRENT_Msk

enum {
    NRF_SYSTICK_CSR_DISABLE = 0,
    NRF_SYSTICK_CSR_ENABLE = SysTick_CTRL_ENABLE_Msk,
    NRF_SYSTICK_CSR_ENABLE_MASK = SysTick_CTRL_ENABLE_Msk,
    NRF_SYSTICK_CSR_TICKINT_DISABLE = 0,
    NRF_SYSTICK_CSR_CLKSOURCE_CPU = SysTick_CTRL_CLKSOURCE_Msk,
};

static inline uint32_t nrf_systick_csr_get(void) { return SysTick->CTRL; }
static inline void nrf_systick_csr_set(uint32_t control) { SysTick->CTRL = control; }
static inline uint32_t nrf_systick_load_get(void) { return SysTick->LOAD; }
static inline void nrf_systick_load_set(uint32_t count) { SysTick->LOAD = count; }
static inline uint32_t nrf_systick_val_get(void) { return SysTick->VAL; }
static inline void nrf_systick_val_clear(void) { SysTick->VAL = 0; }
