// The backlight on the SAMD: TC2, the one timer left over in every package, at 732 Hz.
#include "runtime/chips/peripherals.h"
#include "runtime/chips/samd51/samd51.h"

// An even pin has its first output, and an odd pin its second.
enum { TC2_PINS = 3 << 0 | 3 << 12 | 3 << 16 };

bool chip_can_dim(uint32_t pin) { return pin < SAMD_PB && TC2_PINS >> pin & 1; }

// The timer cannot stay high for a whole period.
void chip_dim(uint32_t pin, uint32_t duty) {
    if (duty == 0 || duty == FULL_DUTY) {
        chip_make_output(pin, duty);
        return;
    }
    enable_bus_clock(SAMD_TC2);
    connect_clock(GCLK_ID_TC2, CLOCK_48_MHZ);
    if (!(REGISTER(SAMD_TC2, SAMD_CTRLA) & SAMD_ENABLE)) {
        REGISTER_8(SAMD_TC2, TC_WAVE) = TC_NPWM;
        REGISTER(SAMD_TC2, SAMD_CTRLA) = SAMD_ENABLE;
        synchronize(SAMD_TC2, TC_SYNCBUSY);
    }
    REGISTER_16(SAMD_TC2, TC_CC + 2 * (pin % 2)) = (duty << 16) / FULL_DUTY;
    synchronize(SAMD_TC2, TC_SYNCBUSY);
    connect_pin(pin, FUNCTION_TC);
}
