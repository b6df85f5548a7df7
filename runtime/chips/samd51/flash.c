// The SAMD's flash controller. It keeps a check code for what it writes, so nothing may be written twice.
#include "runtime/chips/flash.h"

#include "runtime/chips/samd51/samd51.h"

static void run_command(uint32_t command) {
    __asm__ volatile("dsb" ::: "memory");
    REGISTER_16(SAMD_NVMCTRL, NVMCTRL_CTRLB) = NVMCTRL_KEY | command;
    while (!(REGISTER_16(SAMD_NVMCTRL, NVMCTRL_STATUS) & NVMCTRL_READY)) continue;
}

// The controller's own caches can give wrong data while it works (erratum 2.14.1), and the processor's does not follow
// a change at all.
static void stop_caches(void) {
    REGISTER_16(SAMD_NVMCTRL, SAMD_CTRLA) |= NVMCTRL_CACHEDIS;
    REGISTER(SAMD_CMCC, CMCC_CTRL) = 0;
    while (REGISTER(SAMD_CMCC, CMCC_SR)) continue;
}

static void restart_caches(void) {
    REGISTER_16(SAMD_NVMCTRL, SAMD_CTRLA) &= ~NVMCTRL_CACHEDIS;
    REGISTER(SAMD_CMCC, CMCC_MAINT0) = 1;
    REGISTER(SAMD_CMCC, CMCC_CTRL) = 1;
    __asm__ volatile("dsb" ::: "memory");
}

// The stores go to the page buffer, and set the address that the command uses.
void flash_write(const uint32_t *address, const uint32_t *words) {
    stop_caches();
    run_command(NVMCTRL_PBC);
    for (int word = 0; word < FLASH_GRAIN_WORDS; word++) REGISTER((uint32_t)address, 4 * word) = words[word];
    run_command(NVMCTRL_WQW);
    restart_caches();
}

void flash_erase(const uint32_t *start, uint32_t word_count) {
    stop_caches();
    for (const uint32_t *block = start; block < start + word_count; block += SAMD_FLASH_BLOCK / 4) {
        REGISTER(SAMD_NVMCTRL, NVMCTRL_ADDR) = (uint32_t)block;
        run_command(NVMCTRL_EB);
    }
    restart_caches();
}
