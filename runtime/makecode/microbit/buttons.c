// Buttons and touch pads, polled by the ticker. Each is an input that is low while pressed.
#include "runtime/makecode/microbit/buttons.h"

#include "runtime/chips/nrf5/nrf5.h"
#include "runtime/makecode/microbit/pins.h"
#include "runtime/makecode/microbit/ticker.h"

enum { EVENT_DOWN = 1, EVENT_UP, EVENT_CLICK, EVENT_LONG_CLICK, EVENT_HOLD };
enum { POLL_MICROS = 8192, STEADY_POLLS = 2, LONG_POLLS = 1000000 / POLL_MICROS, HOLD_POLLS = 1500000 / POLL_MICROS };
enum { TOUCH_CAPACITIVE = 1, LONGEST_CHARGE_MICROS = 1000 };

typedef struct Button {
    uint8_t id;  // 0 for a free slot
    uint8_t pin;
    bool is_pressed;
    bool is_part_of_both;  // so letting it go is no click of its own
    uint8_t doubts;        // the polls in a row that disagreed with is_pressed
    uint8_t polls_held;
    uint16_t charge_micros;  // for a capacitive pad, how long it takes to charge when not touched; else 0
} Button;

enum { SLOT_A, SLOT_B, FIRST_PIN_SLOT, SLOT_COUNT = FIRST_PIN_SLOT + EDGE_PIN_COUNT };

static Button buttons[SLOT_COUNT], both = {.id = ID_BUTTON_AB};
static bool is_started, is_both_wanted;

// A pad charges through a 10 megohm resistor, and a finger adds to its capacitance.
static uint32_t time_charging(uint32_t pin, uint32_t limit) {
    gpio_write(pin, false);
    gpio_configure(pin, PIN_OUTPUT);
    uint32_t start = chip_micros_now(), elapsed = 0;
    gpio_configure(pin, PIN_INPUT);
    while (!gpio_read(pin) && elapsed < limit) elapsed = chip_micros_now() - start;
    return elapsed;
}

static bool sense(Button *button) {
    if (!IS_V2 || !button->charge_micros) return !gpio_read(button->pin);
    uint32_t limit = button->charge_micros * 3 / 2 + 8, micros = time_charging(button->pin, limit);
    if (micros < button->charge_micros) button->charge_micros = micros + 1;  // it was touched when first measured
    return micros >= limit;
}

static void report(Button *button, bool is_pressed) {
    if (is_pressed == button->is_pressed) {
        if (is_pressed && button->polls_held < HOLD_POLLS && ++button->polls_held == HOLD_POLLS)
            event_post(button->id, EVENT_HOLD);
        return;
    }
    button->is_pressed = is_pressed;
    event_post(button->id, is_pressed ? EVENT_DOWN : EVENT_UP);
    if (!is_pressed && !button->is_part_of_both)
        event_post(button->id, button->polls_held < LONG_POLLS ? EVENT_CLICK : EVENT_LONG_CLICK);
    button->polls_held = 0;
    button->is_part_of_both = false;
}

static void poll(void) {
    static uint8_t ticks;
    if (++ticks % (POLL_MICROS / TICK_MICROS)) return;
    for (Button *button = buttons; button < buttons + SLOT_COUNT; button++) {
        if (!button->id) continue;
        button->doubts = sense(button) == button->is_pressed ? 0 : button->doubts + 1;
        bool changes = button->doubts == STEADY_POLLS;
        if (changes) button->doubts = 0;
        report(button, button->is_pressed != changes);
    }
    report(&both, buttons[SLOT_A].is_pressed && buttons[SLOT_B].is_pressed);
    if (both.is_pressed && is_both_wanted) buttons[SLOT_A].is_part_of_both = buttons[SLOT_B].is_part_of_both = true;
}

static void start_polling(Button *button, int32_t id, uint32_t pin, uint32_t configuration, uint32_t charge_micros) {
    gpio_configure(pin, configuration);
    Button started = {.id = id, .pin = pin, .charge_micros = charge_micros};
    started.is_pressed = sense(&started);
    uint32_t was_masked = board_mask_interrupts();
    *button = started;
    board_restore_interrupts(was_masked);
    ticker_attach(TICKER_BUTTONS, poll);
}

INLINE void start_button(int32_t id) {
    uint32_t pin = WIRING.edge[id == ID_BUTTON_A ? EDGE_BUTTON_A : EDGE_BUTTON_B];
    start_polling(&buttons[SLOT_A + id - ID_BUTTON_A], id, pin, PIN_PULL_UP, 0);
}

void buttons_start(int32_t source) {
    is_both_wanted |= source == ID_BUTTON_AB;
    if (is_started) return;
    is_started = true;
    start_button(ID_BUTTON_A);
    start_button(ID_BUTTON_B);
}

void button_enable(int32_t id, bool is_enabled) {
    buttons_start(id);
    Button *button = &buttons[SLOT_A + id - ID_BUTTON_A];
    if (is_enabled && !button->id) start_button(id);
    if (is_enabled) return;
    button->id = 0;
    button->is_pressed = false;
}

void button_on_click(int32_t id, Value handler) {
    buttons_start(id);
    listen_for(id, EVENT_CLICK, handler);
}

bool button_is_pressed(int32_t id) {
    buttons_start(ID_BUTTON_A);
    bool a = buttons[SLOT_A].is_pressed, b = buttons[SLOT_B].is_pressed;
    return id == ID_BUTTON_A ? a : id == ID_BUTTON_B ? b : id == ID_BUTTON_AB && a && b;
}

// With an id of 0, a free slot. NULL if there is none.
static Button *find_pin_button(int32_t id) {
    for (Button *button = buttons + FIRST_PIN_SLOT; button < buttons + SLOT_COUNT; button++)
        if (button->id == id) return button;
    return NULL;
}

static void stop_polling(int32_t id) {
    Button *button = find_pin_button(id);
    if (button) button->id = 0;
}

static void poll_pin(int32_t id, uint32_t configuration, bool is_capacitive) {
    uint32_t pin = chip_pin(id);
    if (pin == NOT_WIRED) return;
    pin_claim(id, stop_polling);
    stop_polling(id);
    Button *button = find_pin_button(0);
    start_polling(button, id, pin, configuration, is_capacitive ? time_charging(pin, LONGEST_CHARGE_MICROS) + 1 : 0);
}

void button_add(int32_t id) { poll_pin(id, PIN_PULL_UP, false); }

void touch_start(int32_t id) {
    if (!find_pin_button(id)) poll_pin(id, PIN_INPUT, IS_V2 && id == ID_LOGO);
}

void touch_set_mode(int32_t id, int32_t mode) {
    require_v2();
    poll_pin(id, PIN_INPUT, mode == TOUCH_CAPACITIVE);
}

static void touch_listen(int32_t id, int32_t event, Value handler) {
    touch_start(id);
    listen_for(id, event, handler);
}

void touch_on_click(int32_t id, Value handler) { touch_listen(id, EVENT_CLICK, handler); }
void touch_on_release(int32_t id, Value handler) { touch_listen(id, EVENT_UP, handler); }

void touch_on_logo(int32_t event, Value handler) {
    require_v2();
    touch_listen(ID_LOGO, event, handler);
}

bool touch_is_pressed(int32_t id) {
    if (chip_pin(id) == NOT_WIRED) return false;
    touch_start(id);
    return find_pin_button(id)->is_pressed;
}

bool touch_is_logo_pressed(void) {
    require_v2();
    return touch_is_pressed(ID_LOGO);
}
