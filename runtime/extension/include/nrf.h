// The registers and CMSIS calls that extensions use directly, by Nordic's and Arm's names. The other peripherals are
// left out, since the runtime's drivers own them.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define __ASM __asm
#define __INLINE inline
#define __STATIC_INLINE static inline
#define __IO volatile

// The processor.

#ifdef __cplusplus
extern "C" uint32_t SystemCoreClock;
#else
extern uint32_t SystemCoreClock;
#endif

static inline void __disable_irq(void) { __asm volatile("cpsid i" ::: "memory"); }
static inline void __enable_irq(void) { __asm volatile("cpsie i" ::: "memory"); }
static inline void __set_PRIMASK(uint32_t mask) { __asm volatile("msr primask, %0" : : "r"(mask) : "memory"); }
static inline void __DSB(void) { __asm volatile("dsb" ::: "memory"); }
static inline void __ISB(void) { __asm volatile("isb" ::: "memory"); }
static inline void __WFI(void) { __asm volatile("wfi"); }
__attribute__((always_inline)) static inline void __NOP(void) { __asm volatile("nop"); }

static inline uint32_t __get_PRIMASK(void) {
    uint32_t mask;
    __asm volatile("mrs %0, primask" : "=r"(mask));
    return mask;
}

// Pins.

typedef struct {
    uint32_t reserved[0x504 / 4];
    volatile uint32_t OUT, OUTSET, OUTCLR, IN, DIR, DIRSET, DIRCLR;
    uint32_t reserved_too[(0x700 - 0x520) / 4];
    volatile uint32_t PIN_CNF[32];
} NRF_GPIO_Type;

// On a v2, P8 and P9 are an NFC antenna unless the image has the code that frees them.
__attribute__((always_inline)) static inline NRF_GPIO_Type *thumbc_gpio_port(uint32_t number) {
#ifdef BOARD_MICROBIT_V2
    __asm volatile(".reloc ., R_ARM_NONE, chip_free_nfc_pins");
    return (NRF_GPIO_Type *)(0x50000000 + 0x300 * number);
#else
    return (void)number, (NRF_GPIO_Type *)0x50000000;
#endif
}

#define NRF_GPIO thumbc_gpio_port(0)
#ifdef BOARD_MICROBIT_V2
#define NRF_P0 thumbc_gpio_port(0)
#define NRF_P1 thumbc_gpio_port(1)
#endif

#define GPIO_PIN_CNF_DIR_Pos 0
#define GPIO_PIN_CNF_DIR_Msk 1UL
#define GPIO_PIN_CNF_DIR_Input 0UL
#define GPIO_PIN_CNF_DIR_Output 1UL
#define GPIO_PIN_CNF_INPUT_Pos 1
#define GPIO_PIN_CNF_INPUT_Msk 2UL
#define GPIO_PIN_CNF_INPUT_Connect 0UL
#define GPIO_PIN_CNF_INPUT_Disconnect 1UL
#define GPIO_PIN_CNF_PULL_Pos 2
#define GPIO_PIN_CNF_PULL_Msk 0xcUL
#define GPIO_PIN_CNF_PULL_Disabled 0UL
#define GPIO_PIN_CNF_PULL_Pulldown 1UL
#define GPIO_PIN_CNF_PULL_Pullup 3UL
#define GPIO_PIN_CNF_DRIVE_Pos 8
#define GPIO_PIN_CNF_DRIVE_Msk 0x700UL
#define GPIO_PIN_CNF_DRIVE_S0S1 0UL
#define GPIO_PIN_CNF_DRIVE_H0H1 3UL
#define GPIO_PIN_CNF_DRIVE_S0D1 6UL
#define GPIO_PIN_CNF_SENSE_Pos 16
#define GPIO_PIN_CNF_SENSE_Disabled 0UL

// Clocks and identity.

typedef struct {
    volatile uint32_t TASKS_HFCLKSTART;
    uint32_t reserved[0xfc / 4];
    volatile uint32_t EVENTS_HFCLKSTARTED;
} NRF_CLOCK_Type;

typedef struct {
    uint32_t reserved[0x60 / 4];
    const volatile uint32_t DEVICEID[2];
    uint32_t reserved_too[(0xa4 - 0x68) / 4];
    const volatile uint32_t DEVICEADDR[2];
} NRF_FICR_Type;

typedef struct {
    volatile uint32_t TASKS_START, TASKS_STOP, TASKS_COUNT, TASKS_CLEAR;
    uint32_t reserved[(0x40 - 0x10) / 4];
    volatile uint32_t TASKS_CAPTURE[4];
    uint32_t reserved_too[(0x504 - 0x50) / 4];
    volatile uint32_t MODE, BITMODE, unused, PRESCALER;
    uint32_t reserved_again[(0x540 - 0x514) / 4];
    volatile uint32_t CC[4];
} NRF_TIMER_Type;

#define NRF_CLOCK ((NRF_CLOCK_Type *)0x40000000)
#define NRF_FICR ((NRF_FICR_Type *)0x10000000)

#ifdef BOARD_MICROBIT_V2

// In MakeCode's runtime TIMER1 counts microseconds, and extensions read it, or stop it and start it again. Here that
// timer scans the LEDs, so the name is given to TIMER2, which no driver uses.
static inline NRF_TIMER_Type *thumbc_spare_timer(void) {
    enum { WIDTH_32_BITS = 3 };
    NRF_TIMER_Type *timer = (NRF_TIMER_Type *)0x4000a000;
    if (timer->BITMODE == 0) {
        timer->BITMODE = WIDTH_32_BITS;
        timer->TASKS_START = 1;
    }
    return timer;
}

#define NRF_TIMER1 thumbc_spare_timer()
typedef enum { TIMER1_IRQn = 10 } IRQn_Type;

static inline void NVIC_EnableIRQ(IRQn_Type number) { *(volatile uint32_t *)0xe000e100 = 1UL << number; }
static inline void NVIC_DisableIRQ(IRQn_Type number) { *(volatile uint32_t *)0xe000e180 = 1UL << number; }

// The nRF51 has no SysTick.
typedef struct {
    volatile uint32_t CTRL, LOAD, VAL;
} SysTick_Type;

#define SysTick ((SysTick_Type *)0xe000e010)
#define SysTick_CTRL_ENABLE_Pos 0
#define SysTick_CTRL_ENABLE_Msk 1UL
#define SysTick_CTRL_TICKINT_Pos 1
#define SysTick_CTRL_CLKSOURCE_Pos 2
#define SysTick_CTRL_CLKSOURCE_Msk 4UL
#define SysTick_LOAD_RELOAD_Msk 0xffffffUL
#define SysTick_VAL_CURRENT_Msk 0xffffffUL

#endif
