// The analog-to-digital converters: the nRF51's ADC and the nRF52's SAADC. Both are ideal.
#include <math.h>

#include "thumb/emulator/chips/nrf5/peripheral.h"

enum { ADC_TIME = 68 * MICROSECOND, SAADC_TIME = 10 * MICROSECOND, SAADC_CHANNELS = 8, SAADC_CHANNEL_STRIDE = 16 };

static const double SUPPLY_VOLTS = 3.3;

void set_analog_source(Chip *chip, int pin, AnalogSource source) { chip->analog_sources[pin] = source; }

// As a fraction of the supply.
static double input_voltage(const Chip *chip, int input) {
    int pin = chip->wiring->analog_inputs[input];
    AnalogSource source = chip->analog_sources[pin];
    return source.voltage ? source.voltage(source.context, pin) : pin_level(chip->machine, pin);
}

static uint32_t quantise(double fraction, int bits) {
    return (uint32_t)fmin(fmax(fraction * (1 << bits), 0), (1 << bits) - 1);
}

static bool run_adc_task(Peripheral *adc, uint32_t task) {
    if (task == ADC_START && WORD(adc, NRF_ENABLE)) {
        WORD(adc, ADC_BUSY) = 1;
        wait_for(adc, ADC_TIME);
    }
    return task == ADC_START || task == ADC_STOP;
}

static void finish_adc(Peripheral *adc) {
    static const double scales[8] = {1, 2 / 3.0, 1 / 3.0};
    const double references[] = {1.2 / SUPPLY_VOLTS, 1, 1 / 2.0, 1 / 3.0};
    uint32_t configuration = WORD(adc, ADC_CONFIG), inputs = configuration >> ADC_INPUT_SHIFT & 0xff;
    double voltage = inputs ? input_voltage(adc->chip, __builtin_ctz(inputs)) : 0;
    WORD(adc, ADC_RESULT) = quantise(voltage * scales[configuration >> 2 & 7] / references[configuration >> 5 & 3],
                                     8 + (int)(configuration & 3));
    WORD(adc, ADC_BUSY) = 0;
    raise_event(adc, ADC_END);
}

static const RegisterRun adc_registers[] = {{ADC_END, 1, 0}, {ADC_BUSY, 1, 0}, {NRF_ENABLE, 3, 0}};

const PeripheralKind adc_kind = {sizeof(Peripheral), REGISTERS(adc_registers), .task = run_adc_task,
                                 .on_alarm = finish_adc};

typedef struct Saadc {
    Peripheral peripheral;
    uint32_t pointer, room;  // taken from the registers at the start
    uint32_t samples;
} Saadc;

static bool run_saadc_task(Peripheral *peripheral, uint32_t task) {
    Saadc *saadc = (Saadc *)peripheral;
    if (!WORD(peripheral, NRF_ENABLE)) return task <= SAADC_STOP;
    switch (task) {
    case SAADC_START:
        saadc->pointer = WORD(peripheral, SAADC_RESULT_PTR);
        saadc->room = WORD(peripheral, SAADC_RESULT_MAXCNT);
        WORD(peripheral, SAADC_RESULT_AMOUNT) = 0;
        raise_event(peripheral, SAADC_STARTED);
        return true;
    case SAADC_SAMPLE:
        if (++saadc->samples % (1U << WORD(peripheral, SAADC_OVERSAMPLE) % 16) == 0) wait_for(peripheral, SAADC_TIME);
        return true;
    case SAADC_STOP:
        if (saadc->room) raise_event(peripheral, SAADC_END);
        saadc->room = 0;
        raise_event(peripheral, SAADC_STOPPED);
        return true;
    default: return false;
    }
}

static uint32_t convert(const Peripheral *peripheral, int input, uint32_t configuration) {
    static const double gains[] = {1 / 6.0, 1 / 5.0, 1 / 4.0, 1 / 3.0, 1 / 2.0, 1, 2, 4};
    double reference = configuration & SAADC_QUARTER_OF_SUPPLY ? 1 / 4.0 : 0.6 / SUPPLY_VOLTS;
    return quantise(input_voltage(peripheral->chip, input) * gains[configuration >> 8 & 7] / reference,
                    8 + 2 * (int)(WORD(peripheral, SAADC_RESOLUTION) & 3));
}

// One sample of each channel that has an input.
static void scan_channels(Peripheral *peripheral) {
    Saadc *saadc = (Saadc *)peripheral;
    for (uint32_t at = 0; at < SAADC_CHANNELS * SAADC_CHANNEL_STRIDE && saadc->room; at += SAADC_CHANNEL_STRIDE) {
        uint32_t input = WORD(peripheral, SAADC_PSELP + at) - 1;
        if (input >= ANALOG_INPUT_COUNT) continue;
        uint32_t address = saadc->pointer + 2 * WORD(peripheral, SAADC_RESULT_AMOUNT)++;
        uint8_t *bytes = dma_bytes(peripheral->machine, peripheral->name, address, 2);
        if (!bytes) return;
        uint32_t sample = convert(peripheral, (int)input, WORD(peripheral, SAADC_CONFIG + at));
        bytes[0] = (uint8_t)sample;
        bytes[1] = (uint8_t)(sample >> 8);
        if (--saadc->room == 0) raise_event(peripheral, SAADC_END);
    }
}

static const RegisterRun saadc_registers[] = {
    {SAADC_STARTED, 6, 0},    {NRF_ENABLE, 1, 0},       {SAADC_PSELP, SAADC_CHANNELS *SAADC_CHANNEL_STRIDE / 4, 0},
    {SAADC_RESOLUTION, 1, 1}, {SAADC_OVERSAMPLE, 1, 0}, {SAADC_RESULT_PTR, 3, 0},
};

const PeripheralKind saadc_kind = {sizeof(Saadc), REGISTERS(saadc_registers), .task = run_saadc_task,
                                   .on_alarm = scan_channels};
