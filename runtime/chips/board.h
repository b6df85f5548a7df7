// What every board gives the rest of the runtime: a console, a clock, interrupts and a way to stop.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "runtime/chips/header.h"

// Start-up calls this on the threads' stack, with data copied, bss zeroed, r9 set and the clock running.
// The board stops when it returns.
void runtime_main(void);

// Interrupts go on being served, so a display stays lit, but no thread runs again.
_Noreturn void board_exit(void);

// Starts again from reset. Flash is kept.
_Noreturn void board_reset(void);

// Waits until the byte is sent.
void board_write_byte(uint8_t byte);

// Different at each start, on a chip that can make noise.
uint32_t board_random_seed(void);

// Time since reset.
uint64_t board_micros(void);
uint32_t board_millis(void);

// Sleeps until board_wake() has been called, which may be already.
void board_sleep(void);

// The same, but no longer than until board_millis() reaches `millis`, which is less than 2^31 ms away.
void board_sleep_until(uint32_t millis);

// For an interrupt handler that has left work for a thread.
void board_wake(void);

// Handlers run on their own small stack, never interrupt each other, and must not allocate or panic.
void board_attach_interrupt(int number, void (*handler)(void));

// Returns what board_restore_interrupts() needs, so that these pairs nest.
static inline uint32_t board_mask_interrupts(void) {
    uint32_t was_masked;
    __asm__ volatile("mrs %0, primask\n cpsid i" : "=r"(was_masked) : : "memory");
    return was_masked;
}

static inline void board_restore_interrupts(uint32_t was_masked) {
    __asm__ volatile("msr primask, %0" : : "r"(was_masked) : "memory");
}

// The start of flash.
extern const ImageHeader image_header;

// Zero at reset. The collector keeps it up to date.
static inline HeapStatistics *board_heap_statistics(void) { return (HeapStatistics *)image_header.handler_stack_top; }
