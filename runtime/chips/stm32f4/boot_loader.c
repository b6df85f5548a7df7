// What the STM32's boot loader knows of the device, and the resets that lead through it.
#include "runtime/chips/handheld/boot_loader.h"

#include "runtime/chips/handheld/handheld.h"
#include "runtime/chips/identity.h"
#include "runtime/chips/peripherals.h"
#include "runtime/chips/stm32f4/stm32f4.h"

static const StmBootInformation *const information = (const StmBootInformation *)STM_BOOT_INFORMATION;

uint32_t crystal_megahertz(void) {
    enum { SLOWEST = 4, FASTEST = 26, MEGA = 1000000 };
    uint32_t megahertz = information->crystal_hertz / MEGA;
    if (information->magic[0] != STM_BOOT_MAGIC_0 || information->magic[1] != STM_BOOT_MAGIC_1) return 0;
    return megahertz * MEGA == information->crystal_hertz && megahertz >= SLOWEST && megahertz <= FASTEST ? megahertz
                                                                                                          : 0;
}

const uint32_t *chip_configuration(void) {
    return configuration_at(information->first_pair - 4 * CONFIGURATION_HEADING_WORDS, STM_FLASH_START);
}

// The boot loader clears the request, so the reset button after it leads to the boot loader as ever.
static _Noreturn void reset_with(uint32_t request, uint32_t argument) {
    enable_clock(STM_PWR);
    REGISTER(STM_PWR, PWR_CR) |= PWR_DBP;
    while (!(REGISTER(STM_PWR, PWR_CR) & PWR_DBP)) continue;
    REGISTER(STM_RCC, RCC_BDCR) |= RCC_RTCEN;
    REGISTER(STM_RTC, RTC_BKP0R) = request;
    REGISTER(STM_RTC, RTC_BKP1R) = argument;
    board_reset();
}

void chip_restart(void) { reset_with(STM_BOOT_RUN, 0); }
void chip_power_off(void) { reset_with(STM_BOOT_RUN, STM_BOOT_SLEEP); }
void chip_enter_boot_loader(void) { reset_with(STM_BOOT_STAY, 0); }

// The identity has three words, and chips of one wafer differ only in the first.
uint32_t chip_serial_number(int word) { return REGISTER(STM_UNIQUE_ID, 0) ^ REGISTER(STM_UNIQUE_ID, 4 + 4 * word); }
