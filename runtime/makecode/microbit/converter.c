// The chip's converters: the nRF51's ADC, the nRF52's SAADC, and the thermometer.
#include "runtime/makecode/microbit/converter.h"

static int analog_input(uint32_t pin) {
    int input = ANALOG_INPUT_COUNT - 1;
    while (input >= 0 && WIRING.analog_inputs[input] != pin) input--;
    return input;
}

static int32_t convert_on_nrf51(int input) {
    uint32_t was_masked = board_mask_interrupts();
    REGISTER(NRF_ADC, ADC_CONFIG) =
        ADC_10_BITS | ADC_THIRD_OF_INPUT | ADC_THIRD_OF_SUPPLY | 1 << (ADC_INPUT_SHIFT + input);
    REGISTER(NRF_ADC, NRF_ENABLE) = 1;
    REGISTER(NRF_ADC, ADC_START) = 1;
    await_event(NRF_ADC, ADC_END);
    int32_t result = (int32_t)REGISTER(NRF_ADC, ADC_RESULT);
    REGISTER(NRF_ADC, ADC_CONFIG) = 0;  // a selected pin is lost to the GPIO port
    REGISTER(NRF_ADC, NRF_ENABLE) = 0;
    board_restore_interrupts(was_masked);
    return result;
}

static struct {
    void (*take)(const int16_t readings[STREAM_BLOCK_READINGS]);
    uint16_t ticks;  // between samples
    uint8_t oversampling, filled;
    int16_t *block, *spare;
} stream;

static void configure_saadc(int input, uint32_t configuration, uint32_t resolution, uint32_t oversampling,
                            uint32_t rate) {
    REGISTER(NRF_ADC, SAADC_PSELP) = input + 1;
    REGISTER(NRF_ADC, SAADC_CONFIG) = configuration | SAADC_QUARTER_OF_SUPPLY;
    REGISTER(NRF_ADC, SAADC_RESOLUTION) = resolution;
    REGISTER(NRF_ADC, SAADC_OVERSAMPLE) = oversampling;
    REGISTER(NRF_ADC, SAADC_SAMPLERATE) = rate;
    REGISTER(NRF_ADC, NRF_ENABLE) = 1;
}

static void start_saadc(volatile int16_t *readings, uint32_t count) {
    REGISTER(NRF_ADC, SAADC_RESULT_PTR) = (uint32_t)readings;
    REGISTER(NRF_ADC, SAADC_RESULT_MAXCNT) = count;
    REGISTER(NRF_ADC, SAADC_START) = 1;
    await_event(NRF_ADC, SAADC_STARTED);
}

static void stop_saadc(void) {
    REGISTER(NRF_ADC, SAADC_STOP) = 1;
    await_event(NRF_ADC, SAADC_STOPPED);
    REGISTER(NRF_ADC, SAADC_END) = 0;
    REGISTER(NRF_ADC, NRF_ENABLE) = 0;
}

// Gives the block, if they complete it, and turns to the other.
static const int16_t *count_streamed_readings(void) {
    stream.filled += REGISTER(NRF_ADC, SAADC_RESULT_AMOUNT);
    if (stream.filled < STREAM_BLOCK_READINGS) return NULL;
    int16_t *full = stream.block;
    stream.filled = 0;
    stream.block = stream.spare;
    return stream.spare = full;
}

static void on_block_end(void) {
    if (!REGISTER(NRF_ADC, SAADC_END)) return;
    REGISTER(NRF_ADC, SAADC_END) = 0;
    const int16_t *full = count_streamed_readings();
    start_saadc(stream.block + stream.filled, STREAM_BLOCK_READINGS - stream.filled);  // first, to miss no reading
    if (full) stream.take(full);
}

// The stream lends the converter for a single reading, and then goes on with its block.
static void pause_stream(void) {
    if (!stream.take) return;
    stop_saadc();
    const int16_t *full = count_streamed_readings();
    if (full) stream.take(full);
}

static void resume_stream(void) {
    if (!stream.take) return;
    configure_saadc(analog_input(WIRING.microphone), SAADC_FOURFOLD_GAIN, SAADC_14_BITS, stream.oversampling,
                    SAADC_OWN_TIMER | stream.ticks);
    start_saadc(stream.block + stream.filled, STREAM_BLOCK_READINGS - stream.filled);
    REGISTER(NRF_ADC, SAADC_SAMPLE) = 1;
}

// Each reading is the average of as many samples as there is time for.
void converter_stream(void (*take)(const int16_t readings[STREAM_BLOCK_READINGS]), uint32_t hertz) {
    enum { TICKS_PER_SECOND = 16000000, FEWEST_TICKS = 80 };
    static int16_t blocks[2][STREAM_BLOCK_READINGS];
    uint32_t was_masked = board_mask_interrupts();
    pause_stream();
    uint32_t ticks = TICKS_PER_SECOND / hertz, oversampling = 0;
    while (ticks >> oversampling >= 2 * FEWEST_TICKS) oversampling++;
    stream.take = take;
    stream.block = blocks[0];
    stream.spare = blocks[1];
    stream.filled = 0;
    stream.oversampling = oversampling;
    stream.ticks = ((2 * ticks >> oversampling) + 1) / 2;
    REGISTER(NRF_ADC, NRF_INTEN) = take ? NRF_EVENT_BIT(SAADC_END) : 0;
    board_attach_interrupt(NRF_INTERRUPT(NRF_ADC), on_block_end);
    resume_stream();
    board_restore_interrupts(was_masked);
}

static int32_t convert_on_nrf52(int input) {
    static volatile int16_t sample;
    uint32_t was_masked = board_mask_interrupts();
    pause_stream();
    configure_saadc(input, SAADC_QUARTER_GAIN | SAADC_10_MICROSECONDS, SAADC_10_BITS, 0, 0);
    start_saadc(&sample, 1);
    REGISTER(NRF_ADC, SAADC_SAMPLE) = 1;
    await_event(NRF_ADC, SAADC_END);
    stop_saadc();
    int32_t result = sample;
    resume_stream();
    board_restore_interrupts(was_masked);
    return result < 0 ? 0 : result;
}

int32_t converter_read(uint32_t pin) {
    int input = analog_input(pin);
    if (input < 0) return -1;
    return IS_V2 ? convert_on_nrf52(input) : convert_on_nrf51(input);
}

int32_t die_temperature(void) {
    // The nRF52 does not load the factory's coefficients by itself (erratum 66).
    for (int i = 0; IS_V2 && i < TEMP_COEFFICIENT_COUNT; i++)
        REGISTER(NRF_TEMP, TEMP_COEFFICIENT(i)) = REGISTER(NRF_FICR, FICR_TEMP + 4 * i);
    REGISTER(NRF_TEMP, TEMP_START) = 1;
    await_event(NRF_TEMP, TEMP_DATARDY);
    // The nRF51 leaves a negative reading as 10 bits.
    int32_t quarters = (int32_t)(REGISTER(NRF_TEMP, TEMP_QUARTER_DEGREES) << 22) >> 22;
    REGISTER(NRF_TEMP, TEMP_STOP) = 1;
    return quarters / 4;
}
