// Timers for extensions. They borrow the channel of the clock's timer that watches for the count wrapping, since
// ringing early does that watch no harm.
#include "runtime/chips/nrf5/nrf5.h"

// Last, since it repeats prototypes of the others.
#include "runtime/extension/include/thumbc/drivers.h"

static ExtensionAlarm *alarms;  // in order of ringing

uint32_t extension_clock_wraps(uint32_t micros) {
    uint64_t now = board_micros();
    return (now - ((uint32_t)now - micros)) >> 32;
}

// These two need interrupts masked, or to be in a handler.

static void insert(ExtensionAlarm *alarm) {
    ExtensionAlarm **link = &alarms;
    while (*link && (*link)->due <= alarm->due) link = &(*link)->next;
    alarm->next = *link;
    *link = alarm;
}

// The timer matches only as it reaches a count, so one that has passed is moved on until it lies ahead.
static void set_timer(void) {
    if (!alarms || alarms->due > board_micros() + WRAP_WATCH_MICROS) return;
    for (uint32_t at = alarms->due, margin = 2;; at = chip_micros_now() + (margin *= 2)) {
        REGISTER(NRF_TIMER0, TIMER_CC + CLOCK_CHANNEL_WRAP) = at;
        if ((int32_t)(at - chip_micros_now()) > 0) return;
    }
}

// An alarm that has fallen behind skips what it has missed.
static void on_compare(void) {
    chip_serve_clock();
    uint64_t now = board_micros();
    while (alarms && alarms->due <= now) {
        ExtensionAlarm *alarm = alarms;
        alarms = alarm->next;
        alarm->due += alarm->period;
        if (alarm->due <= now) alarm->due = now + alarm->period;
        if (alarm->period) insert(alarm);
        alarm->ring(alarm);
    }
    set_timer();
}

void extension_stop_alarm(ExtensionAlarm *alarm) {
    uint32_t was_masked = board_mask_interrupts();
    ExtensionAlarm **link = &alarms;
    while (*link && *link != alarm) link = &(*link)->next;
    if (*link) *link = alarm->next;
    board_restore_interrupts(was_masked);
}

void extension_start_alarm(ExtensionAlarm *alarm, uint64_t delay, uint64_t period) {
    uint32_t was_masked = board_mask_interrupts();
    extension_stop_alarm(alarm);
    alarm->due = board_micros() + delay;
    alarm->period = period;
    insert(alarm);
    board_attach_interrupt(NRF_INTERRUPT(NRF_TIMER0), on_compare);
    set_timer();
    board_restore_interrupts(was_masked);
}
