// The console and the clock of the MPS2 board: the FPGA's counter keeps the time, and a timer rings the alarms.
#include "runtime/chips/chip.h"

#include "runtime/chips/mps2/registers.h"

static void (*tick_handler)(void);

// This board ignores stores below its RAM, so it takes the protection unit to make a stack overflow a fault.
static void guard_stack(void) {
    REGISTER(SYSTEM_CONTROL, MPU_RBAR) = 0x10000000;
    REGISTER(SYSTEM_CONTROL, MPU_RASR) = MPU_FORBID_256_MB;
    REGISTER(SYSTEM_CONTROL, MPU_CTRL) = MPU_ENABLE_OVER_DEFAULT_MAP;
}

void chip_start(void) {
    guard_stack();
    REGISTER(MPS2_FPGA, MPS2_FPGA_PRESCALE) = MPS2_MEGAHERTZ - 1;
    REGISTER(MPS2_FPGA, MPS2_FPGA_COUNTER) = 0;
    REGISTER(MPS2_UART, MPS2_UART_BAUDDIV) = MPS2_MEGAHERTZ * 1000000 / 115200;
    REGISTER(MPS2_UART, MPS2_UART_CONTROL) = MPS2_UART_TRANSMIT_ENABLE;
}

void board_write_byte(uint8_t byte) {
    REGISTER(MPS2_UART, MPS2_UART_DATA) = byte;
    while (REGISTER(MPS2_UART, MPS2_UART_STATE) & MPS2_UART_TRANSMIT_FULL) {
    }
}

static void on_timer(void) {
    REGISTER(MPS2_TIMER, MPS2_TIMER_INTCLEAR) = 1;
    REGISTER(MPS2_TIMER, MPS2_TIMER_VALUE) = UINT32_MAX;
    tick_handler();
}

uint32_t chip_micros(void (*on_tick)(void)) {
    if (!tick_handler) {
        tick_handler = on_tick;
        REGISTER(MPS2_TIMER, MPS2_TIMER_VALUE) = UINT32_MAX;
        REGISTER(MPS2_TIMER, MPS2_TIMER_CONTROL) = MPS2_TIMER_ENABLE | MPS2_TIMER_INTERRUPT_ENABLE;
        board_attach_interrupt(MPS2_TIMER_INTERRUPT, on_timer);
    }
    return REGISTER(MPS2_FPGA, MPS2_FPGA_COUNTER);
}

// The two counters are not in phase, so the alarm is set a microsecond late.
bool chip_set_alarm(uint32_t micros) {
    int32_t left = (int32_t)(micros - REGISTER(MPS2_FPGA, MPS2_FPGA_COUNTER));
    if (left > 0) REGISTER(MPS2_TIMER, MPS2_TIMER_VALUE) = (left + 1) * MPS2_MEGAHERTZ;
    return left > 0;
}

void chip_show_panic(const uint8_t *digits, int count) {
    (void)digits, (void)count;
    for (;;) __asm__ volatile("wfi");
}

// The board has no source of noise.
uint32_t board_random_seed(void) { return 1; }
