// Taking the chip over from a boot loader.
#include <stddef.h>

#include "runtime/chips/board.h"
#include "runtime/chips/handheld/boot_loader.h"
#include "runtime/chips/handheld/handheld.h"
#include "runtime/chips/system.h"

void disable_interrupts(void) {
    for (int offset = 0; offset < NVIC_WORDS * 4; offset += 4) {
        REGISTER(SYSTEM_CONTROL, NVIC_DISABLE + offset) = UINT32_MAX;
        REGISTER(SYSTEM_CONTROL, NVIC_UNPEND + offset) = UINT32_MAX;
    }
}

const uint32_t *configuration_at(uint32_t address, uint32_t flash_start) {
    const uint32_t *block = (const uint32_t *)address;
    if (address % 4 || address <= flash_start || address >= (uint32_t)&image_header) return NULL;
    if (block[0] != CONFIGURATION_MAGIC_0 || block[1] != CONFIGURATION_MAGIC_1) return NULL;
    return block + CONFIGURATION_HEADING_WORDS;
}
