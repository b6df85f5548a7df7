// The analog-to-digital converters: the nRF51's ADC and the nRF52's SAADC. Both are ideal.
#include <math.h>

#include "thumb/emulator/chips/nrf5/peripheral.h"

enum { ADC_TIME = 68 * MICROSECOND, SAADC_TIME = 10 * MICROSECOND, SAADC_CHANNELS = 8, SAADC_CHANNEL_STRIDE = 16 };

static const double SUPPLY_VOLTS = 3.3;

void set_analog_source(Chip *chip, int pin, AnalogSource source) { chip->analog_sources[pin] = source; }

// As a fraction of the supply.
static double input_voltage(const Chip *chip, int input, Nanoseconds time) {
    int pin = chip->wiring->analog_inputs[input];
    AnalogSource source = chip->analog_sources[pin];
    return source.voltage ? source.voltage(source.context, pin, time) : pin_level(chip->machine, pin);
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
    double voltage = inputs ? input_voltage(adc->chip, __builtin_ctz(inputs), machine_time(adc->machine)) : 0;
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
    uint32_t samples, stored;
    bool is_timed;  // its own timer is running
    Nanoseconds last_result;
} Saadc;

// The time from one result to the next under its own timer.
static Nanoseconds result_time(const Peripheral *peripheral) {
    uint64_t ticks = WORD(peripheral, SAADC_SAMPLERATE) % SAADC_OWN_TIMER;
    return tick_time(ticks << WORD(peripheral, SAADC_OVERSAMPLE) % 16);
}

static void scan_channels(Peripheral *peripheral, Nanoseconds time);

// Under its own timer, results are stored only when the buffer is due to be full, or when it is stopped.
static void store_due_results(Saadc *saadc) {
    Peripheral *peripheral = &saadc->peripheral;
    Nanoseconds period = result_time(peripheral), now = machine_time(peripheral->machine);
    for (uint32_t left = saadc->room; left && saadc->last_result + period <= now; left--)
        scan_channels(peripheral, saadc->last_result += period);
}

static void await_full_buffer(Saadc *saadc) {
    saadc->last_result = machine_time(saadc->peripheral.machine);
    if (saadc->is_timed && saadc->room) wait_for(&saadc->peripheral, saadc->room * result_time(&saadc->peripheral));
}

static void end_buffer(Saadc *saadc) {
    saadc->room = 0;
    WORD(&saadc->peripheral, SAADC_RESULT_AMOUNT) = saadc->stored;
    raise_event(&saadc->peripheral, SAADC_END);
}

static void take_sample(Saadc *saadc) {
    Peripheral *peripheral = &saadc->peripheral;
    saadc->is_timed = WORD(peripheral, SAADC_SAMPLERATE) & SAADC_OWN_TIMER;
    if (saadc->is_timed)
        await_full_buffer(saadc);
    else if (++saadc->samples % (1U << WORD(peripheral, SAADC_OVERSAMPLE) % 16) == 0)
        wait_for(peripheral, SAADC_TIME);
}

static bool run_saadc_task(Peripheral *peripheral, uint32_t task) {
    Saadc *saadc = (Saadc *)peripheral;
    if (!WORD(peripheral, NRF_ENABLE)) return task <= SAADC_STOP;
    switch (task) {
    case SAADC_START:
        saadc->pointer = WORD(peripheral, SAADC_RESULT_PTR);
        saadc->room = WORD(peripheral, SAADC_RESULT_MAXCNT);
        saadc->stored = 0;
        raise_event(peripheral, SAADC_STARTED);
        await_full_buffer(saadc);
        return true;
    case SAADC_SAMPLE: take_sample(saadc); return true;
    case SAADC_STOP:
        if (saadc->is_timed) store_due_results(saadc);
        cancel_alarm(peripheral->alarm);
        saadc->is_timed = false;
        if (saadc->room) end_buffer(saadc);
        raise_event(peripheral, SAADC_STOPPED);
        return true;
    default: return false;
    }
}

static uint32_t convert(const Peripheral *peripheral, int input, uint32_t configuration, Nanoseconds time) {
    static const double gains[] = {1 / 6.0, 1 / 5.0, 1 / 4.0, 1 / 3.0, 1 / 2.0, 1, 2, 4};
    double reference = configuration & SAADC_QUARTER_OF_SUPPLY ? 1 / 4.0 : 0.6 / SUPPLY_VOLTS;
    return quantise(input_voltage(peripheral->chip, input, time) * gains[configuration >> 8 & 7] / reference,
                    8 + 2 * (int)(WORD(peripheral, SAADC_RESOLUTION) & 3));
}

// One sample of each channel that has an input.
static void scan_channels(Peripheral *peripheral, Nanoseconds time) {
    Saadc *saadc = (Saadc *)peripheral;
    for (uint32_t at = 0; at < SAADC_CHANNELS * SAADC_CHANNEL_STRIDE && saadc->room; at += SAADC_CHANNEL_STRIDE) {
        uint32_t input = WORD(peripheral, SAADC_PSELP + at) - 1;
        if (input >= ANALOG_INPUT_COUNT) continue;
        uint32_t address = saadc->pointer + 2 * saadc->stored++;
        uint8_t *bytes = dma_bytes(peripheral->machine, peripheral->name, address, 2);
        if (!bytes) return;
        uint32_t sample = convert(peripheral, (int)input, WORD(peripheral, SAADC_CONFIG + at), time);
        bytes[0] = (uint8_t)sample;
        bytes[1] = (uint8_t)(sample >> 8);
        if (--saadc->room == 0) end_buffer(saadc);
    }
}

static void finish_sampling(Peripheral *peripheral) {
    Saadc *saadc = (Saadc *)peripheral;
    if (saadc->is_timed)
        store_due_results(saadc);
    else
        scan_channels(peripheral, machine_time(peripheral->machine));
}

static const RegisterRun saadc_registers[] = {
    {SAADC_STARTED, 6, 0},    {NRF_ENABLE, 1, 0},       {SAADC_PSELP, SAADC_CHANNELS *SAADC_CHANNEL_STRIDE / 4, 0},
    {SAADC_RESOLUTION, 1, 1}, {SAADC_OVERSAMPLE, 2, 0}, {SAADC_STATUS, 1, 0},
    {SAADC_RESULT_PTR, 3, 0},
};

const PeripheralKind saadc_kind = {sizeof(Saadc), REGISTERS(saadc_registers), .task = run_saadc_task,
                                   .on_alarm = finish_sampling};
