// The STM32's analog converter, for single conversions that the program starts.
#include "thumb/emulator/chips/stm32f4/units.h"

enum { FASTEST_KILOHERTZ = 36000, SETTLING_TIME = 3 * MICROSECOND, CONVERSION_CYCLES = 12, RESOLUTION_SHIFT = 24 };

// The inner reference, as a share of the supply.
static const double REFERENCE = 1.21 / 3.3;

typedef struct Converter {
    Unit unit;
    Nanoseconds settled, finished;  // NEVER while it is off, and while it is idle
    uint64_t noise;                 // the same in every run, but it goes on after a reset
} Converter;

static int pin_of(int channel) {
    return channel < 8 ? STM_PA + channel : channel < 10 ? STM_PB + channel - 8 : STM_PC + channel - 10;
}

static uint32_t measure(Converter *converter, int channel) {
    enum { FULL_SCALE = 4095, NOISE_SHIFT = 60 };
    Unit *unit = &converter->unit;
    if (channel == ADC_REFERENCE_CHANNEL) {
        converter->noise = next_noise(converter->unit.machine, converter->noise);
        return (uint32_t)(REFERENCE * FULL_SCALE) + (uint32_t)(converter->noise >> NOISE_SHIFT);
    }
    if (channel > 15 || stm_pin_mode(unit, pin_of(channel)) != MODE_ANALOG) {
        object_to(unit, "read channel %d, which has no pin in analog mode", channel);
        return 0;
    }
    return (uint32_t)(unit->machine->pins[pin_of(channel)].voltage * FULL_SCALE);
}

static void start_conversion(Converter *converter) {
    static const uint16_t sample_cycles[] = {3, 15, 28, 56, 84, 112, 144, 480};
    Unit *unit = &converter->unit;
    Nanoseconds now = machine_time(unit->machine);
    int channel = (int)MIN(unit_get(unit, ADC_SQR3) & 31, 18);
    uint32_t kilohertz = stm_of(unit)->bus_kilohertz[1] / (2 + 2 * (unit_get(unit, ADC_CCR) >> ADC_ADCPRE_SHIFT & 3));
    uint32_t sampling = unit_get(unit, channel < 10 ? ADC_SMPR2 : ADC_SMPR1) >> channel % 10 * 3 & 7;
    if (now < converter->settled) object_to(unit, "was started before it had settled");
    if (kilohertz > FASTEST_KILOHERTZ) object_to(unit, "runs at %u MHz, which is too fast", kilohertz / 1000);
    unit_set(unit, ADC_DR, measure(converter, channel) >> 2 * (unit_get(unit, ADC_CR1) >> RESOLUTION_SHIFT & 3));
    converter->finished = now + (Nanoseconds)(sample_cycles[sampling] + CONVERSION_CYCLES) * MILLISECOND / kilohertz;
}

static void write_converter(Unit *unit, uint32_t offset, uint32_t old) {
    Converter *converter = (Converter *)unit;
    uint32_t control = unit_get(unit, ADC_CR2);
    if (offset != ADC_CR2) return;
    if ((control ^ old) & ADC_ADON)
        converter->settled = old & ADC_ADON ? NEVER : machine_time(unit->machine) + SETTLING_TIME;
    if (control & ADC_SWSTART) start_conversion(converter);
    unit_set_bits(unit, ADC_CR2, ADC_SWSTART, false);
}

static void show_end(Unit *unit, uint32_t offset) {
    (void)offset;
    Converter *converter = (Converter *)unit;
    if (machine_time(unit->machine) < converter->finished) return;
    converter->finished = NEVER;
    unit_set_bits(unit, ADC_SR, ADC_EOC, true);
}

static void read_converter(Unit *unit, uint32_t offset) {
    if (offset == ADC_DR) unit_set_bits(unit, ADC_SR, ADC_EOC, false);
}

static void reset_converter(Unit *unit) { ((Converter *)unit)->settled = ((Converter *)unit)->finished = NEVER; }

static const UnitRegister registers[] = {
    {ADC_SR, 4, .action = ZERO_CLEARS},  {ADC_CR1, 4, .count = 4}, {ADC_SQR3 - 8, 4, .count = 3},
    {ADC_DR, 4, .action = IS_READ_ONLY}, {ADC_CCR, .size = 4},
};

const UnitKind stm_converter_kind = {
    sizeof(Converter),         UNIT_REGISTERS(registers),    .reset = reset_converter,
    .before_access = show_end, .after_read = read_converter, .after_write = write_converter};
