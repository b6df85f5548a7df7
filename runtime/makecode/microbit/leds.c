// Scans the LED matrix, a row each tick. A dim LED is switched off part of the way through its row's tick.
#include "runtime/makecode/microbit/leds.h"

#include "runtime/makecode/microbit/ticker.h"

enum { MODE_BLACK_AND_WHITE, MODE_GREYSCALE };

static uint8_t pixels[LED_COUNT];
static uint8_t dimming, mode;  // dimming is what the brightness lacks
static bool is_started, is_disabled;
static bool (*borrower)(void);

// What is being scanned out, fixed at the start of the frame so that no picture is torn.
static uint8_t levels[ROW_LIMIT][COLUMN_LIMIT];
static uint8_t row;  // LEDS.row_count between frames
static uint8_t step;

// Takes the place of LEDS.places once the display has been turned.
static const uint8_t *turned_places;

static void fix_frame(void) {
    const uint8_t *places = turned_places ? turned_places : LEDS.places;
    for (int led = 0; led < LED_COUNT; led++) {
        uint32_t value = mode == MODE_GREYSCALE || !pixels[led] ? pixels[led] : FULL_BRIGHTNESS;
        levels[places[led] >> 4][places[led] & 15] = (value * (FULL_BRIGHTNESS - dimming) + 255) >> 8;
    }
}

// Lights the columns that are brighter than the step, and asks for a call when the next of them is due to go out.
static void update_columns(void) {
    if (row == LEDS.row_count) return;
    do {
        uint32_t next = FULL_BRIGHTNESS;
        for (int column = 0; column < LEDS.column_count; column++) {
            uint32_t level = levels[row][column];
            gpio_write(LEDS.columns[column], level <= step);
            if (level > step && level < next) next = level;
        }
        step = next;
    } while (!ticker_ring_at(step == FULL_BRIGHTNESS ? 0 : step) && step != FULL_BRIGHTNESS);
}

static void on_step(void) {
    if (step != FULL_BRIGHTNESS && !ticker_ring_at(step)) update_columns();
}

static void next_row(void) {
    if (row < LEDS.row_count) gpio_write(LEDS.rows[row++], false);
    if (row == LEDS.row_count) {
        if (is_disabled || (borrower && borrower())) return;
        row = 0;
        fix_frame();
    }
    step = 0;
    update_columns();
    gpio_write(LEDS.rows[row], true);
}

static void configure_pins(const uint8_t *pins, int count, bool is_high, uint32_t configuration) {
    for (int i = 0; i < count; i++) {
        gpio_write(pins[i], is_high);
        gpio_configure(pins[i], configuration);
    }
}

static void configure_matrix(uint32_t configuration) {
    configure_pins(LEDS.rows, LEDS.row_count, false, configuration);
    configure_pins(LEDS.columns, LEDS.column_count, true, configuration);
}

void leds_drive_pins(void) { configure_matrix(LED_OUTPUT); }

uint8_t *leds_pixels(void) {
    if (!is_started && !is_disabled) {
        is_started = true;
        row = LEDS.row_count;
        leds_drive_pins();
        ticker_attach(TICKER_STEP, on_step);
        ticker_attach(TICKER_ROW, next_row);
    }
    return pixels;
}

void leds_lend(bool (*use)(void)) {
    borrower = use;
    leds_pixels();
}

// While it is off, the program may use the columns as pins.
void leds_enable(bool on) {
    if (on != is_disabled) return;
    uint32_t was_masked = board_mask_interrupts();
    is_disabled = !on;
    row = LEDS.row_count;
    configure_matrix(on ? LED_OUTPUT : PIN_DISCONNECT);
    board_restore_interrupts(was_masked);
    leds_pixels();
}

void leds_set_asleep(bool is_asleep) {
    static bool was_scanning;
    if (is_asleep) was_scanning = is_started && !is_disabled;
    if (was_scanning) leds_enable(!is_asleep);
}

void leds_turn(int32_t quarters) {
    static uint8_t places[LED_COUNT];
    for (int led = 0; led < LED_COUNT; led++) {
        int shown_at = led;
        for (int turn = 0; turn < (quarters & 3); turn++)
            shown_at = shown_at % LED_SIDE * LED_SIDE + LED_SIDE - 1 - shown_at / LED_SIDE;
        places[led] = LEDS.places[shown_at];
    }
    turned_places = places;
}

static bool is_on_display(int32_t x, int32_t y) { return (uint32_t)x < LED_SIDE && (uint32_t)y < LED_SIDE; }

static void set_point(int32_t x, int32_t y, uint8_t value) {
    if (is_on_display(x, y)) leds_pixels()[y * LED_SIDE + x] = value;
}

void leds_plot(int32_t x, int32_t y) { set_point(x, y, FULL_BRIGHTNESS); }
void leds_unplot(int32_t x, int32_t y) { set_point(x, y, 0); }

void leds_plot_brightness(int32_t x, int32_t y, int32_t brightness) {
    if (brightness > 0 && brightness < FULL_BRIGHTNESS) mode = MODE_GREYSCALE;
    set_point(x, y, clamp(brightness, 0, FULL_BRIGHTNESS));
}

int32_t leds_point(int32_t x, int32_t y) { return is_on_display(x, y) ? pixels[y * LED_SIDE + x] : 0; }

void leds_clear(void) {
    for (volatile uint8_t *pixel = pixels; pixel < pixels + LED_COUNT; pixel++) *pixel = 0;
}

int32_t leds_brightness(void) { return FULL_BRIGHTNESS - dimming; }
void leds_set_brightness(int32_t brightness) { dimming = FULL_BRIGHTNESS - clamp(brightness, 0, FULL_BRIGHTNESS); }
int32_t leds_mode(void) { return mode; }
void leds_set_mode(int32_t new_mode) { mode = new_mode == MODE_GREYSCALE; }
