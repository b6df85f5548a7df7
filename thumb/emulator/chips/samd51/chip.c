// The SAMD's peripherals, and the smallest of their models.
#include "thumb/emulator/chips/samd51/samd51.h"
#include "thumb/emulator/chips/samd51/units.h"

enum { PM_IDLE = 2 };
static const UnitRegister power_registers[] = {{PM_SLEEPCFG, 1, .initial = PM_IDLE}};
static const UnitKind power_kind = {UNIT_REGISTERS(power_registers)};

// Nothing that is modelled can end a deeper sleep.
static void enter_sleep(void *context, bool is_deep) {
    (void)is_deep;
    const Unit *power = context;
    if (unit_get(power, PM_SLEEPCFG) < PM_STANDBY) return;
    trace_event(power->machine, "standby");
    halt_processor(power->machine);
}

// The numbers are the same in every run, but go on differently after a reset.
typedef struct Noise {
    Unit unit;
    uint64_t state;
} Noise;

static void make_noise(Unit *unit, uint32_t offset) {
    Noise *noise = (Noise *)unit;
    unit_set(unit, TRNG_INTFLAG, samd_is_enabled(unit) ? TRNG_DATARDY : 0);
    if (offset != TRNG_DATA || !samd_is_enabled(unit)) return;
    noise->state = next_noise(unit->machine, noise->state);
    unit_set(unit, TRNG_DATA, noise->state >> 32);
}

static const UnitRegister noise_registers[] = {
    {SAMD_CTRLA, .size = 1}, {TRNG_INTFLAG, 1, .action = IS_READ_ONLY}, {TRNG_DATA, 4, .action = IS_READ_ONLY}};
static const UnitKind noise_kind = {sizeof(Noise), UNIT_REGISTERS(noise_registers), .before_access = make_noise};

static const UnitRegister calibration_registers[] = {
    {SAMD_CALIBRATION % UNIT_BYTES, 4, IS_READ_ONLY, .initial = 0x01fd07f7}};
static const UnitKind calibration_kind = {UNIT_REGISTERS(calibration_registers)};

static const UnitRegister serial_registers[] = {
    {SAMD_SERIAL_FIRST % UNIT_BYTES, 4, IS_READ_ONLY, .initial = 0x5c1e7a42},
    {SAMD_SERIAL_REST % UNIT_BYTES, 4, IS_READ_ONLY, 0x53343851, .count = 3},
};
static const UnitKind serial_kind = {UNIT_REGISTERS(serial_registers)};

// What only the boot loader touches: the cause of the reset, a supply that is always good, and an idle watchdog.
enum { RSTC_RCAUSE = 0x00, RSTC_POR = 1, RSTC_EXT = 1 << 4, SUPC_STATUS = 0x0c, SUPC_BOD33 = 0x10, SUPC_READY = 5 };

static void note_cause(Unit *unit) { unit_set(unit, RSTC_RCAUSE, unit->machine->is_power_on ? RSTC_POR : RSTC_EXT); }

static const UnitRegister cause_registers[] = {{RSTC_RCAUSE, 1, .action = IS_READ_ONLY}};
static const UnitKind cause_kind = {UNIT_REGISTERS(cause_registers), .reset = note_cause};

static const UnitRegister supply_registers[] = {{SUPC_STATUS, 4, IS_READ_ONLY, .initial = SUPC_READY},
                                                {SUPC_BOD33, .size = 4}};
static const UnitKind supply_kind = {UNIT_REGISTERS(supply_registers)};

static const UnitRegister watchdog_registers[] = {{0, 4, IS_READ_ONLY, .count = 3}};
static const UnitKind watchdog_kind = {UNIT_REGISTERS(watchdog_registers)};

enum { A, B, C, D };

// The clocks come first, since the others need them, and the port last, since it shows the others' outputs.
static const UnitPlace places[] = {
    {"MCLK", SAMD_MCLK, .kind = &samd_bus_clocks_kind},
    {"OSCCTRL", SAMD_OSCCTRL, .kind = &samd_oscillators_kind},
    {"GCLK", SAMD_GCLK, .kind = &samd_generators_kind},
    {"NVMCTRL", SAMD_NVMCTRL, &samd_flash_kind, .clock = SAMD_CLOCKS(B, 2, 0)},
    {"CMCC", SAMD_CMCC, .kind = &samd_cache_kind},
    {"PM", SAMD_PM, &power_kind, .clock = SAMD_CLOCKS(A, 1, 0)},
    {"RSTC", 0x40000c00, .kind = &cause_kind},
    {"SUPC", 0x40001800, .kind = &supply_kind},
    {"WDT", 0x40002000, .kind = &watchdog_kind},
    {"the calibration", SAMD_CALIBRATION / UNIT_BYTES *UNIT_BYTES, .kind = &calibration_kind},
    {"the serial number", SAMD_SERIAL_REST / UNIT_BYTES *UNIT_BYTES, .kind = &serial_kind},
    {"TRNG", SAMD_TRNG, &noise_kind, .clock = SAMD_CLOCKS(C, 10, 0)},
    {"DMAC", SAMD_DMAC, &samd_dma_kind, .interrupt = 31},
    {"TC0", SAMD_TC0, &samd_timer_kind, 0, 107, SAMD_CLOCKS(A, 14, 9)},
    {"TC1", SAMD_TC1, &samd_timer_kind, 1, 108, SAMD_CLOCKS(A, 15, 9)},
    {"TC2", SAMD_TC2, &samd_timer_kind, 2, 109, SAMD_CLOCKS(B, 13, 26)},
    {"TC3", SAMD_TC3, &samd_timer_kind, 3, 110, SAMD_CLOCKS(B, 14, 26)},
    {"SERCOM0", SAMD_SERCOM0, &samd_sercom_kind, 0, .clock = SAMD_CLOCKS(A, 12, 7)},
    {"SERCOM1", SAMD_SERCOM1, &samd_sercom_kind, 1, .clock = SAMD_CLOCKS(A, 13, 8)},
    {"SERCOM2", SAMD_SERCOM2, &samd_sercom_kind, 2, .clock = SAMD_CLOCKS(B, 9, 23)},
    {"SERCOM3", SAMD_SERCOM3, &samd_sercom_kind, 3, .clock = SAMD_CLOCKS(B, 10, 24)},
    {"SERCOM4", SAMD_SERCOM4, &samd_sercom_kind, 4, .clock = SAMD_CLOCKS(D, 0, 34)},
    {"SERCOM5", SAMD_SERCOM5, &samd_sercom_kind, 5, .clock = SAMD_CLOCKS(D, 1, 35)},
    {"ADC0", SAMD_ADC0, &samd_adc_kind, 0, .clock = SAMD_CLOCKS(D, 7, 40)},
    {"ADC1", SAMD_ADC1, &samd_adc_kind, 1, .clock = SAMD_CLOCKS(D, 8, 41)},
    {"DAC", SAMD_DAC, &samd_dac_kind, .clock = SAMD_CLOCKS(D, 9, 42)},
    {"PORT", SAMD_PORT, &samd_port_kind, .clock = SAMD_CLOCKS(B, 4, 0)},
};

void attach_samd51(Machine *machine) {
    UnitBus *bus = NEW(machine->arena, UnitBus);
    *bus = (UnitBus){machine, .has_clock = samd_has_bus_clock};
    add_units(bus, places, COUNT(places));
    machine->clock_interrupt = SAMD_TC0_INTERRUPT;
    machine->on_sleep = enter_sleep;
    machine->on_sleep_context = find_unit(bus, SAMD_PM);
}
