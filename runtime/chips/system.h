// The registers that Arm defines for every Cortex-M, for the drivers and for the emulator's model.
#pragma once

#include <stdint.h>

#define REGISTER(base, offset) (*(volatile uint32_t *)((base) + (offset)))
#define REGISTER_16(base, offset) (*(volatile uint16_t *)((base) + (offset)))
#define REGISTER_8(base, offset) (*(volatile uint8_t *)((base) + (offset)))

#define SYSTEM_CONTROL 0xe000e000U
enum {
    SYSTICK_CONTROL = 0x10,
    SYSTICK_RELOAD = 0x14,
    SYSTICK_VALUE = 0x18,
    NVIC_ENABLE = 0x100,  // each of these four has a bit for each interrupt
    NVIC_DISABLE = 0x180,
    NVIC_PEND = 0x200,
    NVIC_UNPEND = 0x280,
    NVIC_PRIORITY = 0x400,  // a byte for each
    SCB_ICSR = 0xd04,
    SCB_VTOR = 0xd08,
    SCB_AIRCR = 0xd0c,
    SCB_SCR = 0xd10,
    SCB_CCR = 0xd14,
    SCB_SHPR3 = 0xd20,
    SCB_CPACR = 0xd88,
    MPU_CTRL = 0xd94,
    MPU_RBAR = 0xd9c,
    MPU_RASR = 0xda0,
};
enum { SYSTICK_ENABLE = 1, SYSTICK_INTERRUPT = 2, SYSTICK_MASK = 0xffffff };
enum { MPU_ENABLE_OVER_DEFAULT_MAP = 5, MPU_FORBID_256_MB = 27 << 1 | 1 };
enum { AIRCR_RESET_REQUEST = 0x05fa0004, SCR_SLEEP_DEEP = 4, SCR_EVENT_ON_PEND = 16, CONTROL_PROCESS_STACK = 2 };
enum { NVIC_WORDS = 5 };  // enough for every chip here

// What is written to a stimulus port goes to a debugger, if it has set the lowest bit of both other registers.
#define TRACE_PORT 0xe0000000U
enum { ITM_STIMULUS = 0x000, ITM_TER = 0xe00, ITM_TCR = 0xe80 };

enum { EXCEPTION_HARD_FAULT = 3, EXCEPTION_SVC = 11, EXCEPTION_SYSTEM_TICK = 15, EXCEPTION_FIRST_INTERRUPT = 16 };

// The bits of lr, in a handler, that say what was interrupted.
enum { RETURN_TO_PROCESS_STACK = 4, RETURN_TO_THREAD = 8 };

// What the processor pushes when it takes an exception.
typedef struct ExceptionFrame {
    uint32_t r0_to_r3[4], ip, lr, pc, xpsr;
} ExceptionFrame;

enum { XPSR_FRAME_PADDED = 1 << 9, XPSR_THUMB = 1 << 24 };
