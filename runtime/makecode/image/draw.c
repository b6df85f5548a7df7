// Filling rectangles and drawing one image on another. This is where a game spends most of a frame.
//
// Colour images are worked on in bands. Masks and shifts are fixed along a band, so the inner loops only step from
// column to column.
#include "runtime/makecode/image/image.h"

// The part of a rectangle that lies in an image. `right` and `bottom` are just outside it.
typedef struct Area {
    int32_t left, top, right, bottom;
} Area;

// Sides are at most 16 bits and not negative, so the sums cannot overflow.
INLINE bool clip(Area *area, const Image *image, int32_t x, int32_t y, int32_t width, int32_t height) {
    if (x >= image->width || y >= image->height) return false;
    area->left = x < 0 ? 0 : x;
    area->top = y < 0 ? 0 : y;
    area->right = x + width < image->width ? x + width : image->width;
    area->bottom = y + height < image->height ? y + height : image->height;
    return area->left < area->right && area->top < area->bottom;
}

// The bits of the band starting at `row` that belong to the area.
INLINE uint32_t band_mask(const Area *area, int32_t row) {
    uint32_t mask = ~0U;
    if (row < area->top) mask <<= (area->top - row) * COLOUR_DEPTH;
    if (area->bottom - row < PIXELS_PER_WORD) mask &= ~(~0U << (area->bottom - row) * COLOUR_DEPTH);
    return mask;
}

void image_fill_area(Image *image, int32_t x, int32_t y, int32_t width, int32_t height, int32_t colour) {
    Area area;
    if (!clip(&area, image, x, y, width, height)) return;
    if (image->depth == MONO_DEPTH) {
        for (x = area.left; x < area.right; x++)
            for (y = area.top; y < area.bottom; y++) image_put(image, x, y, colour);
        return;
    }
    int32_t step = band_count(image);
    for (int32_t row = area.top & -PIXELS_PER_WORD; row < area.bottom; row += PIXELS_PER_WORD) {
        uint32_t mask = band_mask(&area, row), bits = (colour & 15U) * EVERY_PIXEL & mask;
        uint32_t *word = word_at(image, area.left, row >> 3), *end = word + (area.right - area.left) * step;
        do *word = (*word & ~mask) | bits;
        while ((word += step) != end);
    }
}

void image_fill_rect(Value image, int32_t corner, int32_t size, int32_t colour) {
    image_fill_area(image_for_writing(image), low_half(corner), high_half(corner), low_half(size), high_half(size),
                    colour);
}

void image_fill(Value value, int32_t colour) {
    Image *image = image_for_writing(value);
    uint32_t count = image->width * band_count(image);
    if (image->depth == MONO_DEPTH || image->height % PIXELS_PER_WORD != 0 || count % 4 != 0) {
        image_fill_area(image, 0, 0, image->width, image->height, colour);
        return;
    }
    // There is no padding to keep clear. The screen is such an image, and is filled for every frame.
    uint32_t bits = (colour & 15U) * EVERY_PIXEL;
    for (uint32_t *word = word_at(image, 0, 0); count > 0; count -= 4, word += 4)
        word[0] = word[1] = word[2] = word[3] = bits;
}

// Where the pixels for one band of the target come from: the end of one source band and the start of the next.
typedef struct Band {
    uint32_t *to, *end;
    const uint32_t *upper, *lower;
    int32_t to_step, from_step;
    uint32_t mask;
    uint32_t shift, lower_factor;  // multiplying shifts left, and can shift by 32
} Band;

INLINE uint32_t next_source_word(Band *band) {
    uint32_t word = ((*band->upper >> band->shift) + *band->lower * band->lower_factor) & band->mask;
    band->upper += band->from_step;
    band->lower += band->from_step;
    return word;
}

// Each of these is out of line so that its loop has the registers to itself.
OUT_OF_LINE static void draw_band(const Band *start) {
    Band band = *start;
    do {
        uint32_t word = next_source_word(&band);
        if (word) *band.to = (*band.to & ~solid_pixels(word)) | word;
    } while ((band.to += band.to_step) != band.end);
}

OUT_OF_LINE static bool band_overlaps(Band *band) {
    do {
        if (solid_pixels(next_source_word(band)) & *band->to) return true;
    } while ((band->to += band->to_step) != band->end);
    return false;
}

static bool combine_pixels(Image *to, Value from, int32_t x, int32_t y, const Area *area, bool only_test) {
    for (int32_t column = area->left; column < area->right; column++) {
        for (int32_t row = area->top; row < area->bottom; row++) {
            int32_t colour = image_get_pixel(from, column - x, row - y);
            if (colour == 0) continue;
            if (!only_test)
                image_put(to, column, row, colour);
            else if (image_get_pixel((Value)to, column, row))
                return true;
        }
    }
    return false;
}

bool combine_plain(Image *to, Value source, int32_t x, int32_t y, bool only_test) {
    const Image *from = as_image(source);
    Area area;
    if (!clip(&area, to, x, y, from->width, from->height)) return false;
    if (to->depth == MONO_DEPTH || from->depth == MONO_DEPTH || to->is_packed)
        return combine_pixels(to, source, x, y, &area, only_test);
    Band band;
    band.to_step = band_count(to);
    band.from_step = band_count(from);
    band.shift = (-y & 7) * COLOUR_DEPTH;
    band.lower_factor = 2U << (31 - band.shift);
    const uint32_t *column = word_at(from, area.left - x, 0);
    for (int32_t row = area.top & -PIXELS_PER_WORD; row < area.bottom; row += PIXELS_PER_WORD) {
        // A band beyond the source is masked off, so any other can stand in for it.
        int32_t upper = (row - y) >> 3;
        band.upper = column + (upper < 0 ? 0 : upper);
        band.lower = column + (upper + 1 < band.from_step ? upper + 1 : upper);
        band.mask = band_mask(&area, row);
        band.to = word_at(to, area.left, row >> 3);
        band.end = band.to + (area.right - area.left) * band.to_step;
        if (!only_test)
            draw_band(&band);
        else if (band_overlaps(&band))
            return true;
    }
    return false;
}

INLINE bool combine(Image *to, Value from, int32_t x, int32_t y, bool only_test) {
    if (as_image(from)->is_packed) return combine_packed_if_linked(to, from, x, y, only_test);
    return combine_plain(to, from, x, y, only_test);
}

void image_draw_transparent(Value to, Value from, int32_t x, int32_t y) {
    if (from == to) from = image_clone(from);
    combine(image_for_writing(to), from, x, y, false);
}

void image_draw(Value to, Value from, int32_t x, int32_t y) {
    if (from == to) from = image_clone(from);
    image_fill_area(image_for_writing(to), x, y, as_image(from)->width, as_image(from)->height, 0);
    combine(as_image(to), from, x, y, false);
}

bool image_overlaps(Value image, Value other, int32_t x, int32_t y) {
    return combine(as_image(image), other, x, y, true);
}

void image_draw_icon(Value to, Value buffer, int32_t corner, int32_t colour) {
    Image icon;
    if (!image_view(&icon, as_buffer(buffer)) || icon.depth != MONO_DEPTH) return;
    Image *image = image_for_writing(to);
    const uint8_t *byte = image_pixels(&icon);
    int32_t left = low_half(corner), top = high_half(corner), bottom = top + icon.height;
    for (int32_t x = left; x < left + icon.width; x++)
        for (int32_t row = top; row < bottom; row += 8)
            for (int32_t bits = *byte++, y = row; bits != 0 && y < bottom; bits >>= 1, y++)
                if (bits & 1) image_put(image, x, y, colour);
}

static uint32_t map_band(uint32_t word, const uint8_t *colours) {
    for (int32_t pixel = 0; pixel < PIXELS_PER_WORD; pixel++) word = word >> 4 | (uint32_t)colours[word & 15] << 28;
    return word;
}

void image_map_rect(Value value, int32_t corner, int32_t size, Value map) {
    Image *image = image_for_writing(value);
    Area area;
    if (as_buffer(map)->length < 16 || image->depth == MONO_DEPTH ||
        !clip(&area, image, low_half(corner), high_half(corner), low_half(size), high_half(size)))
        return;
    const uint8_t *colours = as_buffer(map)->bytes;
    int32_t stride = band_count(image), width = area.right - area.left;
    for (int32_t y = area.top; y < area.bottom;) {
        uint32_t *word = word_at(image, area.left, y >> 3), *end = word + width * stride, shift = 4 * (y & 7);
        if (!shift && y + PIXELS_PER_WORD <= area.bottom) {
            for (; word != end; word += stride) *word = map_band(*word, colours);
            y += PIXELS_PER_WORD;
            continue;
        }
        // Lights and shadows are drawn as many rectangles of one row.
        for (; word != end; word += stride) {
            uint32_t colour = *word >> shift & 15;
            *word ^= (colour ^ (colours[colour] & 15U)) << shift;
        }
        y++;
    }
}

void image_replace(Value value, int32_t old_colour, int32_t new_colour) {
    Image *image = image_for_writing(value);
    if (image->depth == MONO_DEPTH || (uint32_t)old_colour > 15) return;
    Area area = {0, 0, image->width, image->height};
    uint32_t old_bits = (uint32_t)old_colour * EVERY_PIXEL, change = ((old_colour ^ new_colour) & 15U) * EVERY_PIXEL;
    uint32_t *word = word_at(image, 0, 0);
    for (int32_t x = 0; x < area.right; x++)
        for (int32_t row = 0; row < area.bottom; row += PIXELS_PER_WORD, word++)
            *word ^= change & ~solid_pixels(*word ^ old_bits) & band_mask(&area, row);
}
