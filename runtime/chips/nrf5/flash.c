// The flash controller (NVMC). It writes the UICR in the same way.
#include "runtime/chips/flash.h"

#include "runtime/chips/nrf5/registers.h"

// The mode may change only while the controller is ready. The barrier also tells gcc that "constant" flash changes.
static void set_mode(uint32_t mode) {
    while (!REGISTER(NRF_NVMC, NVMC_READY)) continue;
    REGISTER(NRF_NVMC, NVMC_CONFIG) = mode;
    __asm__ volatile("dsb" ::: "memory");
}

void flash_write(const uint32_t *address, const uint32_t *words) {
    set_mode(NVMC_WRITE);
    REGISTER((uint32_t)address, 0) = *words;
    set_mode(NVMC_READ_ONLY);
}

void flash_erase(const uint32_t *start, uint32_t word_count) {
    for (const uint32_t *page = start; page < start + word_count; page += REGISTER(NRF_FICR, FICR_CODEPAGESIZE) / 4) {
        set_mode(NVMC_ERASE);
        REGISTER(NRF_NVMC, NVMC_ERASEPAGE) = (uint32_t)page;
    }
    set_mode(NVMC_READ_ONLY);
}
