// The STM32's clocks, and the counter, which is TIM5.
#include "runtime/chips/chip.h"

#include "runtime/chips/handheld/handheld.h"
#include "runtime/chips/stm32f4/stm32f4.h"

// A peripheral takes a few cycles to answer after its clock starts, which reading the register back provides.
static void enable(uint32_t offset, uint32_t bits) {
    REGISTER(STM_RCC, offset) |= bits;
    (void)REGISTER(STM_RCC, offset);
    __asm__ volatile("dsb");
}

static uint32_t bus_bit(uint32_t base) { return 1U << (base >> 10 & 31); }

void enable_clock(uint32_t base) { enable(base < STM_APB2 ? RCC_APB1ENR : RCC_APB2ENR, bus_bit(base)); }

static void reset_peripherals(uint32_t offset, uint32_t bits) {
    REGISTER(STM_RCC, offset) = bits;
    REGISTER(STM_RCC, offset) = 0;
}

// The boot loader may have used these for its own screen and drive. Its pins stay as they are, since one may hold
// the power on.
static void undo_boot_loader(void) {
    disable_interrupts();
    reset_peripherals(RCC_AHB2RSTR, RCC_OTGFSRST);
    reset_peripherals(RCC_APB1RSTR, bus_bit(STM_TIM2) | bus_bit(STM_TIM3) | bus_bit(STM_TIM4) | bus_bit(STM_TIM5) |
                                        bus_bit(STM_SPI2) | bus_bit(STM_SPI3));
    reset_peripherals(RCC_APB2RSTR, bus_bit(STM_TIM1) | bus_bit(STM_SPI1));
    board_restore_interrupts(false);
}

// The boot loader hands over on the internal oscillator, with the PLL off. The PLL takes 1 MHz to 336, and that by 4.
static void start_pll(void) {
    enum { MULTIPLIER = 336, BY_4 = 1, TO_48_MHZ = 7, OWN_BITS = 0x0fffffff, WAIT_STATES = 2, APB_BY_2 = 4 };
    uint32_t crystal = crystal_megahertz();
    if (crystal) REGISTER(STM_RCC, RCC_CR) |= RCC_HSEON;
    while (crystal && !(REGISTER(STM_RCC, RCC_CR) & RCC_HSERDY)) continue;
    REGISTER(STM_RCC, RCC_PLLCFGR) =
        (REGISTER(STM_RCC, RCC_PLLCFGR) & ~OWN_BITS) | (crystal ? crystal | RCC_PLLSRC : STM_INTERNAL_MEGAHERTZ) |
        MULTIPLIER << RCC_PLLN_SHIFT | BY_4 << RCC_PLLP_SHIFT | TO_48_MHZ << RCC_PLLQ_SHIFT;
    REGISTER(STM_RCC, RCC_CR) |= RCC_PLLON;
    while (!(REGISTER(STM_RCC, RCC_CR) & RCC_PLLRDY)) continue;
    REGISTER(STM_FLASH, FLASH_ACR) = WAIT_STATES | FLASH_PRFTEN | FLASH_ICEN | FLASH_DCEN;
    while ((REGISTER(STM_FLASH, FLASH_ACR) & FLASH_LATENCY) != WAIT_STATES) continue;
    REGISTER(STM_RCC, RCC_CFGR) = APB_BY_2 << RCC_PPRE1_SHIFT;
    REGISTER(STM_RCC, RCC_CFGR) |= RCC_SW_PLL;
    while ((REGISTER(STM_RCC, RCC_CFGR) >> RCC_SWS_SHIFT & 3) != RCC_SW_PLL) continue;
}

void chip_start(void) {
    enum { PORTS_A_TO_D = 15 };
    undo_boot_loader();
    start_pll();
    enable(RCC_AHB1ENR, PORTS_A_TO_D | RCC_DMA1EN | RCC_DMA2EN);
    enable_clock(STM_TIM5);
    REGISTER(STM_TIM5, TIM_PSC) = MEGAHERTZ - 1;
    REGISTER(STM_TIM5, TIM_ARR) = UINT32_MAX;
    REGISTER(STM_TIM5, TIM_EGR) = TIM_UG;  // a prescaler applies from the next update
    REGISTER(STM_TIM5, TIM_CR1) = TIM_CEN;
}

uint32_t counter_now(void) { return REGISTER(STM_TIM5, TIM_CNT); }
void counter_set(CounterChannel channel, uint32_t count) { REGISTER(STM_TIM5, TIM_CCR1 + 4 * channel) = count; }

void counter_listen(void (*on_match)(void)) {
    REGISTER(STM_TIM5, TIM_DIER) = TIM_CC1IF << CHANNEL_ALARM | TIM_CC1IF << CHANNEL_TICK;
    board_attach_interrupt(STM_TIM5_INTERRUPT, on_match);
}

// Writing a zero clears a flag.
bool counter_take_match(CounterChannel channel) {
    uint32_t flag = REGISTER(STM_TIM5, TIM_SR) & TIM_CC1IF << channel;
    if (flag) REGISTER(STM_TIM5, TIM_SR) = ~flag;
    return flag;
}
