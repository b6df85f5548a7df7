// The SAMD's two analog converters.
#include "runtime/chips/peripherals.h"
#include "runtime/chips/samd51/samd51.h"

// For each pin, 1 plus its input of ADC0, or SECOND plus its input of ADC1.
enum { SECOND = 1 + 16 };

// clang-format off
static const uint8_t inputs[CHIP_PIN_COUNT] = {
    [SAMD_PA + 2] = 1, 2, 5, 6, 7, 8, 9, 10, 11, 12,
    [SAMD_PB] = 13, 14, 15, 16, SECOND + 6, SECOND + 7, SECOND + 8, SECOND + 9, 3, 4,
};
// clang-format on

// By an erratum the bit for the trigger can stick, so the result is what shows that a conversion is over.
static void wait_for(uint32_t converter) {
    while (REGISTER(converter, ADC_SYNCBUSY) & ~ADC_SWTRIG_BUSY) continue;
}

// The factory's three trims are in another order than the register's.
static uint32_t calibration(bool is_second) {
    uint32_t trims = REGISTER(SAMD_CALIBRATION, 0) >> (is_second ? 16 : 2);
    return (trims & 7) | (trims >> 6 & 7) << 4 | (trims >> 3 & 7) << 8;
}

static void start_converter(uint32_t converter, bool is_second) {
    enum { TO_6_MHZ = 2, SAMPLE_CYCLES = 16 };
    connect_clock(GCLK_ID_ADC0 + is_second, CLOCK_48_MHZ);
    REGISTER_16(converter, ADC_CALIB) = calibration(is_second);
    REGISTER_16(converter, SAMD_CTRLA) = TO_6_MHZ << ADC_PRESCALER_SHIFT;
    REGISTER_16(converter, ADC_CTRLB) = ADC_10BIT << ADC_RESSEL_SHIFT;
    REGISTER_8(converter, ADC_REFCTRL) = ADC_INTVCC1;
    REGISTER_8(converter, ADC_SAMPCTRL) = SAMPLE_CYCLES - 1;
    wait_for(converter);
    REGISTER_16(converter, SAMD_CTRLA) |= SAMD_ENABLE;
    wait_for(converter);
}

static uint32_t converter_of(uint32_t pin) { return inputs[pin] >= SECOND ? SAMD_ADC1 : SAMD_ADC0; }

uint32_t chip_read_analog(uint32_t pin) {
    uint32_t converter = converter_of(pin), was_masked = board_mask_interrupts();
    REGISTER_16(converter, ADC_INPUTCTRL) = (inputs[pin] - 1) % 16 | ADC_MUXNEG_GND;
    wait_for(converter);
    REGISTER_8(converter, ADC_SWTRIG) = ADC_START;
    while (!(REGISTER_8(converter, ADC_INTFLAG) & ADC_RESRDY)) continue;
    uint32_t reading = REGISTER_16(converter, ADC_RESULT);
    board_restore_interrupts(was_masked);
    return reading;
}

bool chip_make_analog(uint32_t pin) {
    if (!inputs[pin]) return false;
    uint32_t converter = converter_of(pin);
    enable_bus_clock(converter);
    if (!(REGISTER_16(converter, SAMD_CTRLA) & SAMD_ENABLE)) start_converter(converter, converter == SAMD_ADC1);
    connect_pin(pin, FUNCTION_ANALOG);
    chip_read_analog(pin);  // the first result after a change of reference is not valid
    return true;
}
