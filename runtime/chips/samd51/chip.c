// The SAMD's clocks, its noise, and the counter, which is TC0 and TC1 as one.
#include "runtime/chips/chip.h"

#include "runtime/chips/handheld/handheld.h"
#include "runtime/chips/samd51/samd51.h"

// On bus B peripherals lie 8 KB apart, and on the others 1 KB. Each has the bit of its place.
void enable_bus_clock(uint32_t base) {
    uint32_t bus = base >> 24 & 3;
    REGISTER(SAMD_MCLK, MCLK_APBAMASK + 4 * bus) |= 1U << (base >> (bus == 1 ? 13 : 10) & 31);
}

void connect_clock(uint32_t id, Generator generator) {
    REGISTER(SAMD_GCLK, GCLK_PCHCTRL + 4 * id) = GCLK_CHEN | generator;
    while (!(REGISTER(SAMD_GCLK, GCLK_PCHCTRL + 4 * id) & GCLK_CHEN)) continue;
}

static void set_generator(Generator generator, uint32_t source, uint32_t divisor) {
    REGISTER(SAMD_GCLK, GCLK_GENCTRL + 4 * generator) = source | GCLK_GENEN | divisor << GCLK_DIV_SHIFT;
    synchronize(SAMD_GCLK, GCLK_SYNCBUSY);
}

// Its clock is 16 times its count, which makes reading it that much quicker.
static void start_counter(void) {
    enable_bus_clock(SAMD_TC0);
    enable_bus_clock(SAMD_TC1);
    connect_clock(GCLK_ID_TC0, CLOCK_16_MHZ);
    REGISTER(SAMD_TC0, SAMD_CTRLA) = TC_COUNT32 << TC_MODE_SHIFT | TC_DIV16 << TC_PRESCALER_SHIFT;
    REGISTER(SAMD_TC0, SAMD_CTRLA) |= SAMD_ENABLE;
    synchronize(SAMD_TC0, TC_SYNCBUSY);
}

// The PLL's lock detector can fail and stop its output (erratum 2.13). So it is bypassed, and time is given instead.
static void start_pll(void) {
    enum { TO_120_MHZ = 60, LOCK_MICROS = 10000 };
    connect_clock(GCLK_ID_DPLL0, CLOCK_2_MHZ);
    REGISTER(SAMD_OSCCTRL, OSCCTRL_DPLLRATIO) = TO_120_MHZ - 1;
    synchronize(SAMD_OSCCTRL, OSCCTRL_DPLLSYNCBUSY);
    REGISTER(SAMD_OSCCTRL, OSCCTRL_DPLLCTRLB) = OSCCTRL_LBYPASS | OSCCTRL_WUF;
    REGISTER_8(SAMD_OSCCTRL, OSCCTRL_DPLLCTRLA) = SAMD_ENABLE;
    synchronize(SAMD_OSCCTRL, OSCCTRL_DPLLSYNCBUSY);
    while (!(REGISTER(SAMD_OSCCTRL, OSCCTRL_DPLLSTATUS) & OSCCTRL_CLKRDY)) continue;
    while (counter_now() < LOCK_MICROS) continue;
}

// The boot loader hands over at 48 MHz, with the peripherals as after a reset.
void chip_start(void) {
    enum { WAIT_STATES = 5 };
    disable_interrupts();
    board_restore_interrupts(false);
    set_generator(CLOCK_48_MHZ, GCLK_DFLL, 1);
    set_generator(CLOCK_16_MHZ, GCLK_DFLL, SAMD_DFLL_MEGAHERTZ / 16);
    set_generator(CLOCK_12_MHZ, GCLK_DFLL, SAMD_DFLL_MEGAHERTZ / 12);
    set_generator(CLOCK_2_MHZ, GCLK_DFLL, SAMD_DFLL_MEGAHERTZ / 2);
    start_counter();
    start_pll();
    REGISTER_16(SAMD_NVMCTRL, SAMD_CTRLA) = WAIT_STATES << NVMCTRL_RWS_SHIFT;
    set_generator(PROCESSOR_CLOCK, GCLK_DPLL0, 1);
    REGISTER(SAMD_CMCC, CMCC_CTRL) = 1;
}

// The count is copied for reading on command, and the command's bits clear when that is done.
uint32_t counter_now(void) {
    REGISTER_8(SAMD_TC0, TC_CTRLBSET) = TC_READSYNC << TC_CMD_SHIFT;
    synchronize(SAMD_TC0, TC_SYNCBUSY);
    while (REGISTER_8(SAMD_TC0, TC_CTRLBSET)) continue;
    synchronize(SAMD_TC0, TC_SYNCBUSY);
    return REGISTER(SAMD_TC0, TC_COUNT);
}

void counter_set(CounterChannel channel, uint32_t count) {
    REGISTER(SAMD_TC0, TC_CC + 4 * channel) = count;
    synchronize(SAMD_TC0, TC_SYNCBUSY);
}

void counter_listen(void (*on_match)(void)) {
    REGISTER_8(SAMD_TC0, TC_INTENSET) = TC_MC0 << CHANNEL_ALARM | TC_MC0 << CHANNEL_TICK;
    board_attach_interrupt(SAMD_TC0_INTERRUPT, on_match);
}

bool counter_take_match(CounterChannel channel) {
    uint32_t flag = REGISTER_8(SAMD_TC0, TC_INTFLAG) & TC_MC0 << channel;
    REGISTER_8(SAMD_TC0, TC_INTFLAG) = flag;
    return flag;
}

uint32_t board_random_seed(void) {
    enable_bus_clock(SAMD_TRNG);
    REGISTER_8(SAMD_TRNG, SAMD_CTRLA) = SAMD_ENABLE;
    while (!(REGISTER_8(SAMD_TRNG, TRNG_INTFLAG) & TRNG_DATARDY)) continue;
    uint32_t seed = REGISTER(SAMD_TRNG, TRNG_DATA);
    REGISTER_8(SAMD_TRNG, SAMD_CTRLA) = 0;
    return seed;
}
