// The SAMD's converters: the DAC's first output, fed by DMA, and single conversions of the two ADCs.
#include <string.h>

#include "thumb/emulator/chips/samd51/samd51.h"
#include "thumb/emulator/chips/samd51/units.h"

// The DAC. Parts see its level as the width of a pulse.

enum { DAC_LEVELS = 4096, DAC_CCTRL_SHIFT = 2 };

typedef struct Dac {
    SyncedUnit synced;
    LIST(uint32_t) highs;
} Dac;

static bool is_converting(const Unit *dac) { return samd_is_enabled(dac) && unit_get(dac, DAC_DACCTRL) & SAMD_ENABLE; }

Wave samd_dac_output(const Unit *dac) {
    Nanoseconds period = is_converting(dac) ? samd_feeding_period(dac, SAMD_DAC + DAC_DATA) : 0;
    return (Wave){period, .varies = period != 0};
}

void samd_feed_dac(Unit *unit, const uint8_t *items, uint32_t count) {
    Dac *dac = (Dac *)unit;
    Wave wave = pin_wave(unit->machine, SAMD_DAC_PIN);
    if (!wave.varies) {
        object_to(unit, "was given samples while it is off, or without its pin");
        return;
    }
    dac->highs.count = 0;
    for (size_t i = 0; i < count; i++) {
        uint16_t level;
        memcpy(&level, items + i * sizeof level, sizeof level);
        PUSH(unit->machine->arena, dac->highs, (uint32_t)(wave.period * (level % DAC_LEVELS) / DAC_LEVELS));
    }
    announce_pulses(unit->machine,
                    (Pulses){SAMD_DAC_PIN, wave.period, wave.period, dac->highs.items, dac->highs.count});
}

// Its current must suit its clock.
static void write_dac(Unit *unit, uint32_t offset, uint32_t old) {
    static const uint32_t fastest_kilohertz[] = {1200, 6000, 12000, 0};
    if (offset != SAMD_CTRLA) {
        samd_check_disabled(unit, offset, old);
        return;
    }
    samd_write_control(unit, old);
    if (!is_converting(unit)) return;
    if (samd_kilohertz(unit) > fastest_kilohertz[unit_get(unit, DAC_DACCTRL) >> DAC_CCTRL_SHIFT & 3])
        object_to(unit, "has a clock of %u kHz, which is too fast", samd_kilohertz(unit));
    if ((unit_get(unit, DAC_CTRLB) >> DAC_REFSEL_SHIFT & 3) == DAC_VDDANA)
        object_to(unit, "has the supply as its reference, against an erratum");
}

static void show_dac_status(Unit *unit, uint32_t offset) {
    (void)offset;
    unit_set(unit, DAC_SYNCBUSY, samd_busy_bits(unit));
    unit_set(unit, DAC_STATUS, is_converting(unit) && !samd_busy_bits(unit) ? DAC_READY0 : 0);
}

static const UnitRegister dac_registers[] = {
    {SAMD_CTRLA, .size = 1},
    {DAC_CTRLB, 1, .initial = DAC_VDDANA << DAC_REFSEL_SHIFT},
    {DAC_STATUS, 1, .action = IS_READ_ONLY},
    {DAC_SYNCBUSY, 4, .action = IS_READ_ONLY},
    {DAC_DACCTRL, .size = 2},
};

const UnitKind samd_dac_kind = {sizeof(Dac), UNIT_REGISTERS(dac_registers), .before_access = show_dac_status,
                                .after_write = write_dac};

// The ADCs.

enum { A = SAMD_PA, B = SAMD_PB, FASTEST_ADC_KILOHERTZ = 16000 };

// The pin of each input, or 0, which is no analog pin.
static const uint8_t input_pins[2][16] = {
    {A + 2, A + 3, B + 8, B + 9, A + 4, A + 5, A + 6, A + 7, A + 8, A + 9, A + 10, A + 11, B + 0, B + 1, B + 2, B + 3},
    {B + 8, B + 9, A + 8, A + 9, 0, 0, B + 4, B + 5, B + 6, B + 7},
};

typedef struct Adc {
    SyncedUnit synced;
    Nanoseconds finished;  // NEVER while it is idle
} Adc;

static void start_conversion(Unit *unit) {
    static const uint8_t resolutions[] = {12, 12, 10, 8};
    uint32_t input = unit_get(unit, ADC_INPUTCTRL) & 31,
             bits = resolutions[unit_get(unit, ADC_CTRLB) >> ADC_RESSEL_SHIFT & 3];
    uint32_t kilohertz = samd_kilohertz(unit) >> (1 + (unit_get(unit, SAMD_CTRLA) >> ADC_PRESCALER_SHIFT & 7));
    int pin = input < 16 ? input_pins[unit->place->number][input] : 0;
    if (!samd_is_enabled(unit) || samd_busy_bits(unit)) {
        object_to(unit, "was started while it is disabled, or during synchronisation");
        return;
    }
    if (!pin || !samd_is_analog(unit, pin))
        object_to(unit, "read input %u, which has no pin with the analog function", input);
    if (kilohertz > FASTEST_ADC_KILOHERTZ) object_to(unit, "runs at %u MHz, which is too fast", kilohertz / 1000);
    if (unit_get(unit, ADC_REFCTRL) != ADC_INTVCC1)
        stop_machine(unit->machine, "only the supply is modelled as the ADC's reference");
    unit_set(unit, ADC_RESULT, (uint32_t)(unit->machine->pins[pin].voltage * ((1 << bits) - 1)));
    uint64_t cycles = (unit_get(unit, ADC_SAMPCTRL) & 63) + 1 + bits;
    ((Adc *)unit)->finished = machine_time(unit->machine) + cycles * MILLISECOND / MAX(kilohertz, 1);
}

static void write_adc(Unit *unit, uint32_t offset, uint32_t old) {
    static const uint8_t busy_bits[] = {[ADC_INPUTCTRL] = 2, [ADC_CTRLB] = 3, [ADC_REFCTRL] = 4, [ADC_SAMPCTRL] = 6};
    if (offset == SAMD_CTRLA) samd_write_control(unit, old);
    if (offset == ADC_CALIB) samd_check_disabled(unit, offset, old);
    if (offset == ADC_SWTRIG && unit_get(unit, offset) & ADC_START) start_conversion(unit);
    if (offset < COUNT(busy_bits) && busy_bits[offset] && !samd_synchronize(unit, 1U << busy_bits[offset]))
        unit_set(unit, offset, old);
}

static void show_adc_status(Unit *unit, uint32_t offset) {
    (void)offset;
    unit_set(unit, ADC_SYNCBUSY, samd_busy_bits(unit));
    if (machine_time(unit->machine) < ((Adc *)unit)->finished) return;
    ((Adc *)unit)->finished = NEVER;
    unit_set_bits(unit, ADC_INTFLAG, ADC_RESRDY, true);
}

static void read_adc(Unit *unit, uint32_t offset) {
    if (offset == ADC_RESULT) unit_set_bits(unit, ADC_INTFLAG, ADC_RESRDY, false);
}

static void reset_adc(Unit *unit) { ((Adc *)unit)->finished = NEVER; }

static const UnitRegister adc_registers[] = {
    {SAMD_CTRLA, .size = 2},
    {ADC_INPUTCTRL, 2, .count = 2},
    {ADC_REFCTRL, .size = 1},
    {ADC_SAMPCTRL, .size = 1},
    {ADC_SWTRIG, 1, .action = IS_COMMAND},
    {ADC_INTFLAG, 1, .action = ONE_CLEARS},
    {ADC_SYNCBUSY, 4, .action = IS_READ_ONLY},
    {ADC_RESULT, 2, .action = IS_READ_ONLY},
    {ADC_CALIB, .size = 2},
};

const UnitKind samd_adc_kind = {sizeof(Adc),
                                UNIT_REGISTERS(adc_registers),
                                .reset = reset_adc,
                                .before_access = show_adc_status,
                                .after_read = read_adc,
                                .after_write = write_adc};
