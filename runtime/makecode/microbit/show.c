// Showing pictures and text for a time. Fibers take turns at the display, in the order that they came.
#include "runtime/makecode/microbit/show.h"

#include "runtime/core/string.h"
#include "runtime/makecode/microbit/leds.h"
#include "runtime/makecode/microbit/package_data.h"
#include "runtime/makecode/microbit/picture.h"

enum { DISPLAY_EVENT_DONE = 1, STOP_CHECK_MILLIS = 20, GLYPH_INTERVALS = 5 };

// The blank columns that MakeCode scrolls in before a text.
enum { LEADING_COLUMNS = IS_V2 ? 0 : 2 };

static uint8_t next_turn, current_turn;
static bool is_stopped;

static void take_turn(void) {
    for (uint8_t turn = next_turn++; turn != current_turn;) event_wait(ID_DISPLAY, DISPLAY_EVENT_DONE);
    is_stopped = false;
}

static void end_turn(void) {
    current_turn++;
    event_post(ID_DISPLAY, DISPLAY_EVENT_DONE);
}

// Returns false if the program stopped the animation meanwhile.
static bool hold(int32_t millis) {
    uint32_t end = board_millis() + millis;
    for (int32_t left = millis; left > 0 && !is_stopped; left = (int32_t)(end - board_millis()))
        fiber_sleep(left < STOP_CHECK_MILLIS ? left : STOP_CHECK_MILLIS);
    return !is_stopped;
}

void show_stop(void) {
    is_stopped = true;
    leds_clear();
}

// LEDs that the bitmap does not cover stay as they are.
static void paste(const Bitmap *bitmap, int32_t left) {
    uint8_t *leds = leds_pixels();
    for (int32_t y = 0; y < LED_SIDE && y * bitmap->width < bitmap_area(bitmap); y++)
        for (int32_t x = 0; x < LED_SIDE; x++)
            if ((uint32_t)(x - left) < bitmap->width)
                leds[y * LED_SIDE + x] = bitmap->pixels[y * bitmap->width + x - left];
}

// A negative distance is to the right.
static void shift_left(int32_t distance) {
    for (uint8_t *row = leds_pixels(), *end = row + LED_COUNT; row < end; row += LED_SIDE) {
        for (int32_t i = 0; i < LED_SIDE; i++) {
            int32_t x = distance < 0 ? LED_SIDE - 1 - i : i;
            row[x] = (uint32_t)(x + distance) < LED_SIDE ? row[x + distance] : 0;
        }
    }
}

static void show_bitmap(const Bitmap *bitmap, int32_t offset, int32_t millis) {
    if (millis < 0) return;
    take_turn();
    paste(bitmap, -offset);
    hold(millis);
    end_turn();
}

void show_leds(Value literal, int32_t millis) { show_bitmap((const Bitmap *)literal, 0, millis); }
void show_leds_now(Value literal) { show_leds(literal, 0); }
void show_picture(Value picture, int32_t offset, int32_t millis) {
    show_bitmap(picture_bitmap(picture), offset, millis);
}
void show_picture_now(Value picture, int32_t offset) { show_picture(picture, offset, 0); }
void show_frame_now(Value picture, int32_t frame) { show_frame(picture, frame, 0); }

void show_frame(Value picture, int32_t frame, int32_t millis) {
    show_picture(picture, (int16_t)frame * picture_height(picture), millis);
}

// The bitmap comes in from the right, or from the left if the stride is negative, until its far end is in view.
static void slide(const Bitmap *bitmap, int32_t stride, int32_t millis) {
    if (millis <= 0) return;
    take_turn();
    int32_t distance = stride < 0 ? -stride : stride, shown = distance;
    do {
        if (shown < LED_SIDE) shift_left(stride);
        paste(bitmap, stride < 0 ? shown - bitmap->width : LED_SIDE - shown);
        shown += distance;
    } while (stride && hold(millis) && shown - distance < bitmap->width);
    end_turn();
}

void show_leds_in_frames(Value literal, int32_t millis) { slide((const Bitmap *)literal, LED_SIDE, millis); }
void show_picture_scrolling(Value picture, int32_t stride, int32_t millis) {
    slide(picture_bitmap(picture), stride, millis);
}

static bool is_in_font(uint32_t unit) { return unit - FONT_FIRST <= FONT_LAST - FONT_FIRST; }

Value font_glyph(int32_t unit) {
    return is_in_font(unit) ? buffer_from_bytes(microbit_font[unit - FONT_FIRST], GLYPH_ROWS) : VALUE_UNDEFINED;
}

// Moves the display left and fills the free column. Column LED_SIDE of a glyph is the gap after it.
static void feed_column(uint32_t unit, int column) {
    shift_left(1);
    if (!is_in_font(unit)) return;
    for (int y = 0; y < GLYPH_ROWS; y++)
        if (microbit_font[unit - FONT_FIRST][y] << column & 1 << (LED_SIDE - 1))
            leds_pixels()[y * LED_SIDE + LED_SIDE - 1] = FULL_BRIGHTNESS;
}

INLINE void scroll_text(Value text, int32_t millis) {
    int32_t length = string_length(text);
    for (int32_t i = -1; i <= length; i++) {
        uint32_t unit = i >= 0 && i < length ? (uint32_t)string_code_unit(text, i) : ' ';
        for (int column = i < 0 ? LED_SIDE + 1 - LEADING_COLUMNS : 0; column <= LED_SIDE; column++) {
            if (!hold(millis)) return;
            feed_column(unit, column);
        }
    }
}

void show_text_scrolling(Value text, int32_t millis_per_column) {
    take_turn();
    scroll_text(text, millis_per_column);
    end_turn();
}

// A single letter stays on the display.
void show_text_by_letter(Value text, int32_t millis_per_letter) {
    int32_t length = string_length(text);
    take_turn();
    for (int32_t i = 0; i < length; i++) {
        for (int column = 0; column < LED_SIDE; column++) feed_column(string_code_unit(text, i), column);
        if (!hold(millis_per_letter)) break;
    }
    if (length > 1) leds_clear();
    end_turn();
}

// One character stands still, and more scroll. Anything but a string shows nothing.
void show_string(Value text, int32_t millis) {
    millis = clamp(millis, 1, SMALL_INTEGER_MAX / GLYPH_INTERVALS);
    int32_t length = is_string(text) ? string_length(text) : 0;
    take_turn();
    if (length > 1) {
        scroll_text(text, millis);
    } else {
        for (int column = 0; column < LED_SIDE; column++) feed_column(length ? string_code_unit(text, 0) : ' ', column);
        hold(millis * GLYPH_INTERVALS);
    }
    end_turn();
}
