// The STM32's flash controller, for the small sectors that hold the settings. It is locked between calls.
#include "runtime/chips/flash.h"

#include "runtime/chips/stm32f4/registers.h"

// The keys must be given only while it is locked, and old errors would block the next write.
static void begin(uint32_t control) {
    if (REGISTER(STM_FLASH, FLASH_CR) & FLASH_LOCK) {
        REGISTER(STM_FLASH, FLASH_KEYR) = FLASH_KEY_1;
        REGISTER(STM_FLASH, FLASH_KEYR) = FLASH_KEY_2;
    }
    REGISTER(STM_FLASH, FLASH_SR) = FLASH_ERRORS;
    REGISTER(STM_FLASH, FLASH_CR) = control | FLASH_PSIZE_32;
    __asm__ volatile("dsb" ::: "memory");
}

static void finish(void) {
    __asm__ volatile("dsb" ::: "memory");
    while (REGISTER(STM_FLASH, FLASH_SR) & FLASH_BSY) continue;
    REGISTER(STM_FLASH, FLASH_CR) = FLASH_LOCK;
}

void flash_write(const uint32_t *address, const uint32_t *words) {
    begin(FLASH_PG);
    REGISTER((uint32_t)address, 0) = *words;
    finish();
}

// The data cache follows a write, but not an erasure. It can be emptied only while it is off.
static void empty_cache(void) {
    uint32_t access = REGISTER(STM_FLASH, FLASH_ACR), without_cache = access & ~FLASH_DCEN;
    REGISTER(STM_FLASH, FLASH_ACR) = without_cache;
    REGISTER(STM_FLASH, FLASH_ACR) = without_cache | FLASH_DCRST;
    REGISTER(STM_FLASH, FLASH_ACR) = without_cache;
    REGISTER(STM_FLASH, FLASH_ACR) = access;
}

void flash_erase(const uint32_t *start, uint32_t word_count) {
    for (const uint32_t *sector = start; sector < start + word_count; sector += STM_SMALL_SECTOR / 4) {
        begin(FLASH_SER | ((uint32_t)sector - STM_FLASH_START) / STM_SMALL_SECTOR << FLASH_SNB_SHIFT);
        REGISTER(STM_FLASH, FLASH_CR) |= FLASH_STRT;
        finish();
    }
    empty_cache();
}
