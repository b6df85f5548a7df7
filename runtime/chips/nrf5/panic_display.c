// A panic on the LEDs: a sad face, then each digit of the code. No interrupt is served by now, so it scans by waiting.
#include "runtime/chips/chip.h"
#include "runtime/chips/nrf5/gpio.h"
#include "runtime/chips/nrf5/nrf5.h"
#include "runtime/chips/nrf5/wiring.h"

// A bit for each LED in reading order, the lowest first; so each row below is a mirror image.
#define GLYPH(a, b, c, d, e) (0b##a | 0b##b << 5 | 0b##c << 10 | 0b##d << 15 | 0b##e << 20)

static const uint32_t digit_glyphs[10] = {
    GLYPH(01110, 01010, 01010, 01010, 01110), GLYPH(00100, 00110, 00100, 00100, 01110),
    GLYPH(01110, 01000, 01110, 00010, 01110), GLYPH(01110, 01000, 01110, 01000, 01110),
    GLYPH(01010, 01010, 01110, 01000, 01000), GLYPH(01110, 00010, 01110, 01000, 01110),
    GLYPH(01110, 00010, 01110, 01010, 01110), GLYPH(01110, 01000, 01000, 01000, 01000),
    GLYPH(01110, 01010, 01110, 01010, 01110), GLYPH(01110, 01010, 01110, 01000, 01110),
};

enum { SAD_FACE = GLYPH(11011, 11011, 00000, 01110, 10001) };

// A row is lit for 2,048 microseconds, and a glyph for about half a second.
enum { ROW_TIME_SHIFT = 11, GLYPH_ROWS = 255, GAP_ROWS = 60 };

static uint32_t row_time(void) { return chip_micros_now() >> ROW_TIME_SHIFT; }

__attribute__((noinline)) static void drive(uint32_t pin, bool is_high) {
    gpio_write(pin, is_high);
    gpio_configure(pin, LED_OUTPUT);
}

static void show(uint32_t glyph, int rows) {
    for (int row = 0; rows--; row = row + 1 == LEDS.row_count ? 0 : row + 1) {
        for (int led = 0; led < LED_COUNT; led++)
            if (LEDS.places[led] >> 4 == row) drive(LEDS.columns[LEDS.places[led] & 15], !(glyph >> led & 1));
        drive(LEDS.rows[row], true);
        for (uint32_t start = row_time(); row_time() == start;) {
        }
        drive(LEDS.rows[row], false);
    }
}

void chip_show_panic(const uint8_t *digits, int count) {
    for (int i = count;; i = i ? i - 1 : count) {
        show(i == count ? SAD_FACE : digit_glyphs[digits[i]], GLYPH_ROWS);
        show(0, GAP_ROWS);
    }
}
