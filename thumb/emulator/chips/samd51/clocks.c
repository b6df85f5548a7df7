// The SAMD's clocks: the buses' masks (MCLK), the 48 MHz oscillator and the first PLL (OSCCTRL), and the generators
// that divide those for the processor and the peripherals (GCLK).
#include "thumb/emulator/chips/samd51/units.h"

enum { GENERATOR_COUNT = 12, CHANNEL_COUNT = 48, GCLK_OSCULP32K = 4, GCLK_DIVSEL = 1 << 12, MCLK_CPUDIV = 0x05 };
enum {
    OSCCTRL_STATUS = 0x10,
    OSCCTRL_DFLLCTRLA = 0x1c,
    OSCCTRL_DFLLCTRLB = 0x20,
    OSCCTRL_DFLLSYNC = 0x2c,
    DFLL_READY = 1 << 8
};

// In kHz, and from the data sheet's electrical characteristics.
enum { SLOW_OSCILLATOR = 32, FASTEST_PLL_INPUT = 3200, SLOWEST_PLL = 96000, FASTEST_PLL = 200000 };
static const uint32_t fastest_by_wait_states[] = {24000, 51000, 77000, 101000, 119000, 120000};

enum { LOCK_TIME = 95 * MICROSECOND, GENERATOR_SYNC_TIME = 200 };

typedef struct Oscillators {
    Unit unit;
    Nanoseconds locked;  // NEVER while the PLL is off
    uint32_t pll_kilohertz;
} Oscillators;

typedef struct Generators {
    Unit unit;
    Nanoseconds busy_until[GENERATOR_COUNT];
} Generators;

bool samd_has_bus_clock(const Unit *unit) {
    int clock = unit->place->clock;
    return !clock || unit_get(samd_unit(unit, SAMD_MCLK), MCLK_APBAMASK + 4 * (clock >> 5 & 3)) >> (clock & 31) & 1;
}

static uint32_t source_kilohertz(const Unit *any, uint32_t source) {
    const Oscillators *oscillators = (const Oscillators *)samd_unit(any, SAMD_OSCCTRL);
    switch (source) {
    case GCLK_OSCULP32K: return SLOW_OSCILLATOR;
    case GCLK_DFLL:
        return unit_get(&oscillators->unit, OSCCTRL_DFLLCTRLA) & SAMD_ENABLE ? 1000 * SAMD_DFLL_MEGAHERTZ : 0;
    case GCLK_DPLL0: return machine_time(any->machine) >= oscillators->locked ? oscillators->pll_kilohertz : 0;
    default: return 0;
    }
}

// Only generator 1 has more than 8 bits of divisor.
static uint32_t generator_kilohertz(const Unit *any, uint32_t generator) {
    uint32_t control =
        generator < GENERATOR_COUNT ? unit_get(samd_unit(any, SAMD_GCLK), GCLK_GENCTRL + 4 * generator) : 0;
    uint32_t divisor = control >> GCLK_DIV_SHIFT & (generator == 1 ? UINT16_MAX : UINT8_MAX);
    if (!(control & GCLK_GENEN)) return 0;
    return source_kilohertz(any, control & 15) / (control & GCLK_DIVSEL ? 2U << MIN(divisor, 16) : MAX(divisor, 1));
}

static uint32_t channel_kilohertz(const Unit *any, uint32_t channel) {
    uint32_t control = unit_get(samd_unit(any, SAMD_GCLK), GCLK_PCHCTRL + 4 * channel);
    return control & GCLK_CHEN ? generator_kilohertz(any, control & 15) : 0;
}

uint32_t samd_kilohertz(const Unit *unit) { return channel_kilohertz(unit, (uint32_t)unit->place->clock >> 8); }

void samd_check_speed(Unit *any) {
    const Unit *flash = samd_unit(any, SAMD_NVMCTRL);
    uint32_t control = unit_get(flash, SAMD_CTRLA), kilohertz = any->machine->kilohertz;
    uint32_t wait_states = control & NVMCTRL_AUTOWS ? UINT32_MAX : control >> NVMCTRL_RWS_SHIFT & 15;
    if (kilohertz > fastest_by_wait_states[COUNT(fastest_by_wait_states) - 1])
        object_to(samd_unit(any, SAMD_GCLK), "runs the processor at %u MHz, which is too fast", kilohertz / 1000);
    else if (wait_states < COUNT(fastest_by_wait_states) && kilohertz > fastest_by_wait_states[wait_states])
        object_to(flash, "has %u wait states, which are too few for %u MHz", wait_states, kilohertz / 1000);
}

static void spread_clocks(Unit *any) {
    uint32_t kilohertz = generator_kilohertz(any, 0) / MAX(unit_get(samd_unit(any, SAMD_MCLK), MCLK_CPUDIV), 1);
    if (!kilohertz) stop_machine(any->machine, "GCLK gives the processor a clock that is not running");
    set_processor_clock(any->machine, MAX(kilohertz, 1));
    samd_check_speed(any);
    FOR_EACH (Unit *, unit, any->bus->units)
        if (unit->place->kind == &samd_timer_kind) samd_time_timer(unit);
}

// MCLK.

static void write_bus_clocks(Unit *unit, uint32_t offset, uint32_t old) {
    (void)offset, (void)old;
    spread_clocks(unit);
}

static const UnitRegister bus_registers[] = {
    {MCLK_CPUDIV, 1, .initial = 1},
    {MCLK_AHBMASK, 4, .initial = 0x00ffffff},
    {MCLK_APBAMASK, 4, .initial = 0x000007ff},
    {MCLK_APBAMASK + 4, 4, .initial = 0x00018056},
    {MCLK_APBAMASK + 8, 4, .initial = 0x00002000},
    {MCLK_APBAMASK + 12, .size = 4},
};

const UnitKind samd_bus_clocks_kind = {UNIT_REGISTERS(bus_registers), .after_write = write_bus_clocks};

// OSCCTRL.

static void start_pll(Oscillators *oscillators) {
    Unit *unit = &oscillators->unit;
    uint32_t ratio = unit_get(unit, OSCCTRL_DPLLRATIO);
    uint32_t input =
        unit_get(unit, OSCCTRL_DPLLCTRLB) >> OSCCTRL_REFCLK_SHIFT & 7 ? 0 : channel_kilohertz(unit, GCLK_ID_DPLL0);
    uint32_t output = input * ((ratio & 0x1fff) + 1) + input * (ratio >> 16 & 31) / 32;
    if (input > FASTEST_PLL_INPUT || output < SLOWEST_PLL || output > FASTEST_PLL) {
        object_to(unit, "started the PLL out of its range: from %u kHz to %u kHz", input, output);
        return;
    }
    oscillators->pll_kilohertz = output;
    oscillators->locked = machine_time(unit->machine) + LOCK_TIME;
}

static void write_oscillators(Unit *unit, uint32_t offset, uint32_t old) {
    Oscillators *oscillators = (Oscillators *)unit;
    bool is_on = unit_get(unit, OSCCTRL_DPLLCTRLA) & SAMD_ENABLE;
    if (offset == OSCCTRL_DPLLCTRLB && is_on) object_to(unit, "had its PLL changed while that is enabled");
    if (offset == OSCCTRL_DPLLCTRLA && is_on && !(old & SAMD_ENABLE)) start_pll(oscillators);
    if (!is_on) oscillators->locked = NEVER;
    spread_clocks(unit);
}

static void show_lock(Unit *unit, uint32_t offset) {
    (void)offset;
    unit_set(unit, OSCCTRL_DPLLSTATUS, source_kilohertz(unit, GCLK_DPLL0) ? OSCCTRL_LOCK | OSCCTRL_CLKRDY : 0);
}

static void reset_oscillators(Unit *unit) { ((Oscillators *)unit)->locked = NEVER; }

static const UnitRegister oscillator_registers[] = {
    {OSCCTRL_STATUS, 4, IS_READ_ONLY, .initial = DFLL_READY},
    {OSCCTRL_DFLLCTRLA, 1, .initial = 0x82},
    {OSCCTRL_DFLLCTRLB, 4, .count = 3},
    {OSCCTRL_DFLLSYNC, 1, .action = IS_READ_ONLY},
    {OSCCTRL_DPLLCTRLA, 1, .initial = 0x80},
    {OSCCTRL_DPLLRATIO, .size = 4},
    {OSCCTRL_DPLLCTRLB, 4, .initial = 0x20},
    {OSCCTRL_DPLLSYNCBUSY, 4, IS_READ_ONLY, .count = 2},
};

const UnitKind samd_oscillators_kind = {sizeof(Oscillators), UNIT_REGISTERS(oscillator_registers),
                                        .reset = reset_oscillators, .before_access = show_lock,
                                        .after_write = write_oscillators};

// GCLK.

static void show_busy(Unit *unit, uint32_t offset) {
    (void)offset;
    uint32_t bits = 0;
    for (int i = 0; i < GENERATOR_COUNT; i++)
        bits |= (uint32_t)(machine_time(unit->machine) < ((Generators *)unit)->busy_until[i]) << (2 + i);
    unit_set(unit, GCLK_SYNCBUSY, bits);
}

static void write_generators(Unit *unit, uint32_t offset, uint32_t old) {
    Nanoseconds now = machine_time(unit->machine);
    if (offset == SAMD_CTRLA && unit_get(unit, offset) & SAMD_SWRST) reset_unit(unit);
    if (offset >= GCLK_GENCTRL && offset < GCLK_PCHCTRL) {
        Nanoseconds *until = &((Generators *)unit)->busy_until[(offset - GCLK_GENCTRL) / 4];
        if (now < *until) object_to(unit, "was written during synchronisation");
        if (now < *until) unit_set(unit, offset, old);
        *until = now + GENERATOR_SYNC_TIME;
    }
    spread_clocks(unit);
}

static void reset_generators(Unit *unit) {
    unit_set(unit, GCLK_GENCTRL, GCLK_DFLL | GCLK_GENEN);
    set_processor_clock(unit->machine, 1000 * SAMD_DFLL_MEGAHERTZ);
}

static const UnitRegister generator_registers[] = {
    {SAMD_CTRLA, 1, .action = IS_COMMAND},
    {GCLK_SYNCBUSY, 4, .action = IS_READ_ONLY},
    {GCLK_GENCTRL, 4, .count = GENERATOR_COUNT},
    {GCLK_PCHCTRL, 4, .count = CHANNEL_COUNT},
};

const UnitKind samd_generators_kind = {sizeof(Generators), UNIT_REGISTERS(generator_registers),
                                       .reset = reset_generators, .before_access = show_busy,
                                       .after_write = write_generators};
