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

// The milliseconds wrap, so two times can be compared only if they are less than 2^31 ms apart.
typedef struct BoardTime {
    uint32_t millis, micros;  // the second is below 1,000
} BoardTime;

BoardTime board_time(void);

static inline bool is_later(BoardTime time, BoardTime other) {
    return (int32_t)(time.millis == other.millis ? time.micros - other.micros : time.millis - other.millis) > 0;
}

// Sleeps until board_wake() has been called, which may be already.
void board_sleep(void);

// The same, but no longer than until that time.
void board_sleep_until(BoardTime time);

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
