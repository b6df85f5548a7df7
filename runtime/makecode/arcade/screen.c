// The screen's natives: frames, the palette, the backlight and sleep.
//
// An update copies the picture, and the part that changed is sent from the copy while the program draws the next frame.
// The copy is in the heap, and is given up for good if the program needs its room. From then on an update sends the
// whole picture, and returns only when that is done. Either way the panel never gets parts of two frames.
#include "runtime/makecode/arcade/screen.h"

#include "runtime/chips/peripherals.h"
#include "runtime/chips/system.h"
#include "runtime/core/heap.h"
#include "runtime/makecode/arcade/config.h"
#include "runtime/makecode/arcade/panel.h"

// Columns from `left` up to `right`, and a bit for each band.
typedef struct Region {
    uint32_t left, right, bands;
} Region;

typedef uint32_t Column[PANEL_BANDS];

static struct {
    Root buffer;
    Column *copy;  // the buffer's bytes, or NULL
    bool has_asked_for_copy;
    Region stale;  // where the panel differs from the copy
} screen;

void screen_set_palette(Value buffer) {
    if (as_buffer(buffer)->length != 3 * PALETTE_COLOURS) panic_with_code(PANIC_CODE_SCREEN);
    panel_claim();
    panel_set_palette(as_buffer(buffer)->bytes);
    screen.stale = (Region){0, SCREEN_WIDTH, (1 << PANEL_BANDS) - 1};
}

static void give_up_copy(void) {
    panel_claim();
    screen.buffer.value = VALUE_UNDEFINED;
    screen.copy = NULL;
}

static void make_copy(void) {
    screen.has_asked_for_copy = true;
    root_set(&screen.buffer, buffer_new(SCREEN_WIDTH * sizeof(Column)));
    screen.copy = (Column *)as_buffer(screen.buffer.value)->bytes;
    heap_when_full(give_up_copy);
}

static void copy_changes(const uint32_t *from, uint32_t first_band, uint32_t band_count) {
    Column *copy = screen.copy;
    for (uint32_t x = 0; x < SCREEN_WIDTH; x++) {
        uint32_t *to = &copy[x][first_band], bands = 0, band = 1 << first_band, end = band << band_count;
        do {
            uint32_t word = *from++;
            if (word != *to++) {
                to[-1] = word;
                bands |= band;
            }
        } while ((band <<= 1) != end);
        if (bands == 0) continue;
        screen.stale.bands |= bands;
        if (x < screen.stale.left) screen.stale.left = x;
        if (x >= screen.stale.right) screen.stale.right = x + 1;
    }
}

static void take_picture(const Image *image, uint32_t first_band, uint32_t band_count) {
    if (image->depth != COLOUR_DEPTH || image->width != SCREEN_WIDTH || image->height != band_count * PIXELS_PER_WORD)
        panic_with_code(PANIC_CODE_SCREEN);
    if (image->is_packed) image = image_for_writing((Value)image);  // which unpacks it
    if (!screen.has_asked_for_copy) make_copy();
    panel_claim();
    const uint32_t *pixels = (const uint32_t *)image_pixels(image);
    if (screen.copy) {
        copy_changes(pixels, first_band, band_count);
        return;
    }
    panel_start_sending(&(PanelArea){pixels, band_count, 0, SCREEN_WIDTH, first_band, band_count});
    panel_claim();
}

// Makes no interrupt pending, which does nothing on a chip. The emulator counts frames by it.
INLINE void mark_frame(void) { REGISTER(SYSTEM_CONTROL, NVIC_PEND) = 0; }

INLINE void update(Value image, uint32_t picture_bands) {
    take_picture(as_image(image), 0, picture_bands);
    mark_frame();
    Region stale = screen.stale;
    if (!screen.copy || stale.bands == 0) return;
    screen.stale = (Region){SCREEN_WIDTH, 0, 0};
    uint32_t first_band = __builtin_ctz(stale.bands), band_count = 32 - __builtin_clz(stale.bands) - first_band;
    panel_start_sending(&(PanelArea){&screen.copy[stale.left][first_band], PANEL_BANDS, stale.left,
                                     stale.right - stale.left, first_band, band_count});
}

void screen_update(Value image) { update(image, SCREEN_BANDS); }
void screen_update_panel(Value image) { update(image, PANEL_BANDS); }

void screen_update_status_bar(Value image) { take_picture(as_image(image), SCREEN_BANDS, PANEL_BANDS - SCREEN_BANDS); }

int32_t screen_has_backlight(void) {
    return chip_can_dim(config_value(CONFIG_BACKLIGHT_PIN, CONFIG_MISSING) & PIN_NUMBER_MASK);
}

// The level is a percentage of perceived brightness, so the duty is its square.
void screen_set_brightness(int32_t level) {
    level = clamp(level, 0, 100);
    if (screen_has_backlight())
        chip_dim(config_pin(CONFIG_BACKLIGHT_PIN), level * level);
    else if (IS_HANDHELD && config_has(CONFIG_BACKLIGHT_PIN))
        config_output(CONFIG_BACKLIGHT_PIN, level > 0);
}

void screen_sleep(void) {
    panel_claim();
    screen_set_brightness(0);
    panel_sleep();
    if (IS_HANDHELD) {
        mixer_enable_amplifier(false);
        if (config_has(CONFIG_BACKLIGHT_PIN)) config_output(CONFIG_BACKLIGHT_PIN, false);
        if (config_has(CONFIG_POWER_PIN)) config_output(CONFIG_POWER_PIN, false);
    }
    chip_power_off();
}
