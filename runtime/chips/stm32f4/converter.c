// The STM32's analog converter, which is also its only source of noise.
#include "runtime/chips/handheld/handheld.h"
#include "runtime/chips/identity.h"
#include "runtime/chips/peripherals.h"
#include "runtime/chips/stm32f4/stm32f4.h"

// Channels 0 to 15 are on these pins, in order.
static const uint64_t ANALOG_PINS = 0xffULL << STM_PA | 3ULL << STM_PB | 0x3fULL << STM_PC;

// It may run at 36 MHz at most, and takes 3 microseconds to settle. Each pin is sampled for 84 of its cycles.
static void start_converter(void) {
    enum { BY_4 = 1, SAMPLE_TIMES = 0x24924924, PINS_IN_SMPR1 = (1 << 6 * 3) - 1, SETTLE_MICROS = 4 };
    enable_clock(STM_ADC1);
    if (REGISTER(STM_ADC1, ADC_CR2) & ADC_ADON) return;
    REGISTER(STM_ADC1, ADC_CCR) = BY_4 << ADC_ADCPRE_SHIFT | ADC_TSVREFE;
    REGISTER(STM_ADC1, ADC_SMPR1) = SAMPLE_TIMES & PINS_IN_SMPR1;
    REGISTER(STM_ADC1, ADC_SMPR2) = SAMPLE_TIMES;
    REGISTER(STM_ADC1, ADC_CR2) = ADC_ADON;
    for (uint32_t start = counter_now(); counter_now() - start < SETTLE_MICROS;) continue;
}

// Gives 12 bits.
static uint32_t convert(uint32_t channel) {
    uint32_t was_masked = board_mask_interrupts();
    REGISTER(STM_ADC1, ADC_SQR3) = channel;
    REGISTER(STM_ADC1, ADC_CR2) = ADC_ADON | ADC_SWSTART;
    while (!(REGISTER(STM_ADC1, ADC_SR) & ADC_EOC)) continue;
    uint32_t reading = REGISTER(STM_ADC1, ADC_DR);
    board_restore_interrupts(was_masked);
    return reading;
}

bool chip_make_analog(uint32_t pin) {
    if (!(ANALOG_PINS >> pin & 1)) return false;
    start_converter();
    set_pin_mode(pin, MODE_ANALOG);
    return true;
}

uint32_t chip_read_analog(uint32_t pin) {
    return convert(pin < STM_PB ? pin : pin < STM_PC ? pin - STM_PB + 8 : pin - STM_PC + 10) >> 2;
}

// The inner reference, sampled far too briefly, is mostly noise in its low bits.
uint32_t board_random_seed(void) {
    uint32_t seed = chip_serial_number(0);
    start_converter();
    for (int round = 0; round < 32; round++) seed = (seed ^ convert(ADC_REFERENCE_CHANNEL)) * 0x01000193;
    return seed;
}
