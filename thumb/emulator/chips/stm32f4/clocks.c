// The STM32's oscillators, its PLL, and the clocks and resets of its peripherals (RCC).
#include "thumb/emulator/chips/stm32f4/units.h"

enum { RCC_CSR = 0x74, RCC_DCKCFGR = 0x8c, ENABLE_AFTER_RESET = RCC_AHB1ENR - RCC_AHB1RSTR };
enum { RCC_RMVF = 1 << 24, RCC_PINRSTF = 1 << 26, RCC_PORRSTF = 1 << 27 };
enum { SOURCE_INTERNAL, SOURCE_CRYSTAL, SOURCE_PLL };

// Typical, by the data sheet.
enum { CRYSTAL_START_TIME = 2 * MILLISECOND, PLL_LOCK_TIME = 100 * MICROSECOND };

// The STM32F401's limits in kHz, at 2.7 V or more. The STM32F412's are a little higher.
enum { FASTEST_CORE = 84000, FASTEST_F412_CORE = 100000, PER_WAIT_STATE = 30000 };

typedef struct Clocks {
    Unit unit;
    Nanoseconds crystal_ready, pll_ready;
} Clocks;

bool stm_has_clock(const Unit *unit) {
    int clock = unit->place->clock;
    return !clock || unit_get(stm_unit(unit, STM_RCC), clock >> 5) >> (clock & 31) & 1;
}

static uint32_t source_kilohertz(const Unit *unit, bool is_crystal) {
    return 1000 * (is_crystal ? stm_of(unit)->device->crystal_megahertz : STM_INTERNAL_MEGAHERTZ);
}

static uint32_t pll_input(const Unit *unit) {
    uint32_t setup = unit_get(unit, RCC_PLLCFGR);
    return source_kilohertz(unit, setup & RCC_PLLSRC) / MAX(setup & 63, 1);
}

static uint32_t pll_oscillator(const Unit *unit) {
    return pll_input(unit) * (unit_get(unit, RCC_PLLCFGR) >> RCC_PLLN_SHIFT & 511);
}

static uint32_t system_kilohertz(const Unit *unit) {
    uint32_t source = unit_get(unit, RCC_CFGR) >> RCC_SWS_SHIFT & 3;
    if (source != SOURCE_PLL) return source_kilohertz(unit, source == SOURCE_CRYSTAL);
    return pll_oscillator(unit) / (2 + 2 * (unit_get(unit, RCC_PLLCFGR) >> RCC_PLLP_SHIFT & 3));
}

void stm_check_clocks(Unit *any) {
    const Stm *chip = stm_of(any);
    const Unit *clocks = stm_unit(any, STM_RCC), *flash = stm_unit(any, STM_FLASH);
    uint32_t fastest = chip->device->has_parallel_bus ? FASTEST_F412_CORE : FASTEST_CORE, core = chip->core_kilohertz;
    uint32_t wait_states = unit_get(flash, FLASH_ACR) & FLASH_LATENCY;
    if (core > fastest) object_to(clocks, "runs the processor at %u MHz, which is too fast", core / 1000);
    if (chip->bus_kilohertz[0] > fastest / 2)
        object_to(clocks, "runs APB1 at %u MHz, which is too fast", chip->bus_kilohertz[0] / 1000);
    if (core > (wait_states + 1) * PER_WAIT_STATE)
        object_to(flash, "has %u wait states, which are too few for %u MHz", wait_states, core / 1000);
}

// A timer has twice the clock of its bus, if that is divided at all.
static void divide_clocks(Unit *unit) {
    static const uint8_t core_shifts[] = {1, 2, 3, 4, 6, 7, 8, 9};
    Stm *chip = stm_of(unit);
    uint32_t setup = unit_get(unit, RCC_CFGR), core_code = setup >> RCC_HPRE_SHIFT & 15;
    chip->core_kilohertz = MAX(system_kilohertz(unit) >> (core_code < 8 ? 0 : core_shifts[core_code - 8]), 1);
    for (int apb = 0; apb < 2; apb++) {
        uint32_t code = setup >> (apb ? RCC_PPRE2_SHIFT : RCC_PPRE1_SHIFT) & 7;
        chip->bus_kilohertz[apb] = chip->core_kilohertz >> (code < 4 ? 0 : code - 3);
        chip->timer_kilohertz[apb] = chip->bus_kilohertz[apb] << (code >= 4);
    }
    set_processor_clock(unit->machine, chip->core_kilohertz);
}

static void retime_timers(const Unit *clocks) {
    FOR_EACH (Unit *, unit, clocks->bus->units)
        if (unit->place->kind == &stm_timer_kind) stm_time_timer(unit);
}

static void show_readiness(Unit *unit, uint32_t offset) {
    (void)offset;
    const Clocks *clocks = (Clocks *)unit;
    Nanoseconds now = machine_time(unit->machine);
    unit_set_bits(unit, RCC_CR, RCC_HSIRDY, unit_get(unit, RCC_CR) & RCC_HSION);
    unit_set_bits(unit, RCC_CR, RCC_HSERDY, now >= clocks->crystal_ready);
    unit_set_bits(unit, RCC_CR, RCC_PLLRDY, now >= clocks->pll_ready);
}

static void start_pll(Clocks *clocks) {
    Unit *unit = &clocks->unit;
    Nanoseconds now = machine_time(unit->machine);
    uint32_t input = pll_input(unit), oscillator = pll_oscillator(unit);
    if (unit_get(unit, RCC_PLLCFGR) & RCC_PLLSRC && now < clocks->crystal_ready)
        object_to(unit, "started the PLL from a crystal that is not ready");
    if (input < 950 || input > 2100 || oscillator < 192000 || oscillator > 432000)
        object_to(unit, "started the PLL out of its range: from %u kHz to %u kHz", input, oscillator);
    clocks->pll_ready = now + PLL_LOCK_TIME;
}

static void write_control(Clocks *clocks, uint32_t old) {
    Unit *unit = &clocks->unit;
    uint32_t control = unit_get(unit, RCC_CR), started = control & ~old;
    if (!(control & RCC_PLLON) && (unit_get(unit, RCC_CFGR) >> RCC_SWS_SHIFT & 3) == SOURCE_PLL) {
        object_to(unit, "cannot stop the PLL that runs the processor");
        unit_set(unit, RCC_CR, old);
        return;
    }
    if (started & RCC_HSEON) clocks->crystal_ready = machine_time(unit->machine) + CRYSTAL_START_TIME;
    if (started & RCC_PLLON) start_pll(clocks);
    if (!(control & RCC_HSEON)) clocks->crystal_ready = NEVER;
    if (!(control & RCC_PLLON)) clocks->pll_ready = NEVER;
}

static void switch_source(Unit *unit, uint32_t old) {
    static const uint32_t ready_bits[] = {RCC_HSIRDY, RCC_HSERDY, RCC_PLLRDY, 0};
    uint32_t setup = unit_get(unit, RCC_CFGR), source = setup & 3;
    if (!(unit_get(unit, RCC_CR) & ready_bits[source])) {
        object_to(unit, "was switched to a clock that is not ready");
        source = old >> RCC_SWS_SHIFT & 3;
    }
    unit_set(unit, RCC_CFGR, (setup & ~(3U << RCC_SWS_SHIFT)) | source << RCC_SWS_SHIFT);
    divide_clocks(unit);
    stm_check_clocks(unit);
    retime_timers(unit);
}

static void reset_peripherals(const Unit *clocks, uint32_t offset) {
    FOR_EACH (Unit *, unit, clocks->bus->units) {
        uint32_t clock = unit->place->clock;
        if (clock >> 5 == offset + ENABLE_AFTER_RESET && unit_get(clocks, offset) >> (clock & 31) & 1) reset_unit(unit);
    }
}

static void write_clocks(Unit *unit, uint32_t offset, uint32_t old) {
    switch (offset) {
    case RCC_CR: write_control((Clocks *)unit, old); break;
    case RCC_CFGR: switch_source(unit, old); break;
    case RCC_PLLCFGR:
        if (!(unit_get(unit, RCC_CR) & RCC_PLLON)) break;
        object_to(unit, "cannot change the PLL while it runs");
        unit_set(unit, offset, old);
        break;
    case RCC_AHB1RSTR:
    case RCC_APB1RSTR:
    case RCC_APB2RSTR: reset_peripherals(unit, offset); break;
    case RCC_AHB3ENR:
        unit_set(unit, offset, stm_of(unit)->device->has_parallel_bus ? unit_get(unit, offset) : 0);
        break;
    case RCC_APB1ENR:
    case RCC_APB2ENR: retime_timers(unit); break;
    case RCC_CSR: unit_set(unit, offset, unit_get(unit, offset) & RCC_RMVF ? 0 : old); break;
    default: break;
    }
}

static void reset_clocks(Unit *unit) {
    Clocks *clocks = (Clocks *)unit;
    clocks->crystal_ready = clocks->pll_ready = NEVER;
    unit_set_bits(unit, RCC_CSR, RCC_PORRSTF, unit->machine->is_power_on);
    divide_clocks(unit);
}

static const UnitRegister registers[] = {
    {RCC_CR, 4, .initial = 0x83},
    {RCC_PLLCFGR, 4, .initial = 0x24003010},
    {RCC_CFGR, 4, .count = 2},
    {RCC_AHB1RSTR, 4, .count = 2},
    {RCC_APB1RSTR, 4, .count = 2},
    {RCC_AHB1ENR, 4, .count = 3},
    {RCC_APB1ENR, 4, .count = 2},
    {RCC_BDCR, .size = 4},
    {RCC_CSR, 4, .initial = RCC_PINRSTF},
    {RCC_DCKCFGR, .size = 4},
};

const UnitKind stm_clocks_kind = {sizeof(Clocks), UNIT_REGISTERS(registers), .reset = reset_clocks,
                                  .before_access = show_readiness, .after_write = write_clocks};
