// Time and sleep, on the chip's 32-bit count of microseconds.
#include "runtime/chips/chip.h"
#include "runtime/chips/system.h"

enum { LONGEST_ALARM_MILLIS = 59999 };

// The last whole millisecond that was noticed, by both counts.
static uint32_t known_millis, known_micros;
static volatile bool is_woken;

static void on_tick(void) { board_time(); }

BoardTime board_time(void) {
    uint32_t was_masked = board_mask_interrupts();
    uint32_t now = chip_micros(on_tick), elapsed = (now - known_micros) / 1000;
    known_micros += elapsed * 1000;
    known_millis += elapsed;
    BoardTime time = {known_millis, now - known_micros};
    board_restore_interrupts(was_masked);
    return time;
}

uint32_t board_millis(void) { return board_time().millis; }

uint64_t board_micros(void) {
    uint32_t was_masked = board_mask_interrupts();
    uint32_t elapsed = chip_micros(on_tick) - known_micros;
    uint64_t micros = (uint64_t)known_millis * 1000 + elapsed;
    board_restore_interrupts(was_masked);
    return micros;
}

void board_wake(void) { is_woken = true; }

// Both sleeps test their condition with interrupts masked, so that none is lost just before the wfi.
// A masked interrupt still ends the wfi, and is served here.
static void wait_for_interrupt(void) { __asm__ volatile("wfi\n cpsie i\n isb\n cpsid i" ::: "memory"); }

void board_sleep(void) {
    uint32_t was_masked = board_mask_interrupts();
    REGISTER(SYSTEM_CONTROL, SCB_SCR) = SCR_NO_DEADLINE;
    while (!is_woken) wait_for_interrupt();
    REGISTER(SYSTEM_CONTROL, SCB_SCR) = 0;
    is_woken = false;
    board_restore_interrupts(was_masked);
}

void board_sleep_until(BoardTime time) {
    uint32_t was_masked = board_mask_interrupts();
    while (!is_woken && is_later(time, board_time())) {
        uint32_t left = time.millis - known_millis, step = left < LONGEST_ALARM_MILLIS ? left : LONGEST_ALARM_MILLIS;
        uint32_t alarm = known_micros + step * 1000 + time.micros;
        for (; !is_woken && chip_set_alarm(alarm); wait_for_interrupt()) continue;
    }
    is_woken = false;
    board_restore_interrupts(was_masked);
}
