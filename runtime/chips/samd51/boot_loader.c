// What the SAMD's boot loader knows of the device, the resets that lead through it, and turning off.
#include "runtime/chips/handheld/boot_loader.h"

#include "runtime/chips/handheld/handheld.h"
#include "runtime/chips/identity.h"
#include "runtime/chips/peripherals.h"
#include "runtime/chips/samd51/samd51.h"

const uint32_t *chip_configuration(void) { return configuration_at(REGISTER(SAMD_CONFIGURATION_POINTER, 0), 0); }

// The word is otherwise the heap's peak size, which is never one of the boot loader's requests.
static _Noreturn void reset_with(uint32_t request) {
    REGISTER(SAMD_BOOT_WORD, 0) = request;
    board_reset();
}

void chip_restart(void) { reset_with(SAMD_BOOT_RUN); }
void chip_enter_boot_loader(void) { reset_with(SAMD_BOOT_STAY); }

// The deeper modes would let go of the pins that keep the backlight and the amplifier off.
void chip_power_off(void) {
    disable_interrupts();
    REGISTER_8(SAMD_PM, PM_SLEEPCFG) = PM_STANDBY;
    while (REGISTER_8(SAMD_PM, PM_SLEEPCFG) != PM_STANDBY) continue;
    board_exit();
}

uint32_t chip_serial_number(int word) {
    return REGISTER(SAMD_SERIAL_REST, 4 * word) ^ REGISTER(word ? SAMD_SERIAL_FIRST : SAMD_SERIAL_REST + 8, 0);
}
