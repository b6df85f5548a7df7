// Events from pins: edges, and pulses with their lengths. Each watched pin senses the level that it does not have.
#include "runtime/chips/nrf5/nrf5.h"
#include "runtime/makecode/microbit/buttons.h"
#include "runtime/makecode/microbit/pins.h"

static uint8_t watches[EDGE_PIN_COUNT];
static uint32_t edge_times[EDGE_PIN_COUNT];

static void sense_change(int32_t id, bool is_high) {
    gpio_configure(chip_pin(id), pin_input_configuration(id) | (is_high ? PIN_SENSE_LOW : PIN_SENSE_HIGH));
}

// Returns whether the pin had changed.
static bool report_edge(int index, uint32_t now) {
    int32_t id = ID_P0 + index;
    bool is_high = gpio_read(chip_pin(id));
    if (is_high != ((gpio_configuration(chip_pin(id)) & PIN_SENSE_FIELD) == PIN_SENSE_HIGH)) return false;
    sense_change(id, is_high);
    if (watches[index] == WATCH_EDGES) {
        event_post(id, is_high ? EVENT_RISE : EVENT_FALL);
    } else {
        event_post_stamped(id, is_high ? EVENT_LOW_PULSE : EVENT_HIGH_PULSE, now - edge_times[index]);
    }
    edge_times[index] = now;
    return true;
}

// The port's event comes again only after no pin senses its level, so this goes round until none does.
static void on_port_event(void) {
    REGISTER(NRF_GPIOTE, GPIOTE_PORT) = 0;
    for (bool changed = true; changed;) {
        uint32_t now = chip_micros_now();
        changed = false;
        for (int index = 0; index < EDGE_PIN_COUNT; index++)
            if (watches[index]) changed |= report_edge(index, now);
    }
}

static void stop_watching(int32_t id) {
    watches[id - ID_P0] = WATCH_NONE;
    gpio_configure(chip_pin(id), pin_input_configuration(id));
}

static void watch(int32_t id, uint8_t kind) {
    if (chip_pin(id) == NOT_WIRED || id == ID_LOGO) return;
    pin_claim(id, stop_watching);
    stop_watching(id);
    if (kind == WATCH_NONE) return;
    uint32_t was_masked = board_mask_interrupts();
    watches[id - ID_P0] = kind;
    edge_times[id - ID_P0] = chip_micros_now();
    sense_change(id, gpio_read(chip_pin(id)));
    REGISTER(NRF_GPIOTE, NRF_INTENSET) = NRF_EVENT_BIT(GPIOTE_PORT);
    board_attach_interrupt(NRF_INTERRUPT(NRF_GPIOTE), on_port_event);
    board_restore_interrupts(was_masked);
}

void pin_set_events(int32_t id, int32_t kind) {
    if (kind == WATCH_TOUCH)
        touch_start(id);
    else
        watch(id, kind == WATCH_EDGES || kind == WATCH_PULSES ? kind : WATCH_NONE);
}

void pulse_listen(int32_t id, int32_t pulse, Value handler) {
    watch(id, WATCH_PULSES);
    listen_for(id, pulse, handler);
}

// Each event carries its own, since several pulses may end before a handler runs.
uint32_t pulse_duration(void) { return event_timestamp(); }

// 0 unless a whole pulse comes within the limit.
uint32_t pulse_measure(int32_t id, int32_t pulse, int32_t limit_micros) {
    if (chip_pin(id) == NOT_WIRED) return 0;
    uint32_t pin = chip_pin(id), called = chip_micros_now(), start = called, now = called;
    bool level = pulse == EVENT_HIGH_PULSE;
    for (bool has_begun = pin_read(id) == level; (int32_t)(now - called) <= limit_micros; now = chip_micros_now()) {
        bool is_in_pulse = gpio_read(pin) == level;
        if (has_begun && !is_in_pulse) return now - start;
        if (!has_begun) start = now;
        has_begun = is_in_pulse;
    }
    return 0;
}
