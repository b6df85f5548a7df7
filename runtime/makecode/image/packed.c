// Reading packed images (format.h).
#include "runtime/makecode/image/image.h"

Value image_of_packed(Value buffer) {
    LINK_ALSO(packed_pixel);
    LINK_ALSO(combine_packed);
    Value image = image_of_literal(buffer);
    as_image(image)->is_packed = true;
    return image;
}

INLINE const uint8_t *runs_of(const Image *image, int32_t x) {
    return image_pixels(image) + ((const uint16_t *)image_pixels(image))[x];
}

// Takes one run, whose first byte is given, and says how long it is.
INLINE int32_t take_run(uint32_t first, const uint8_t **runs) {
    return first >> COLOUR_DEPTH ? first >> COLOUR_DEPTH : LONG_RUN + (uint32_t) * (*runs)++;
}

int32_t packed_pixel(const Image *image, int32_t x, int32_t y) {
    const uint8_t *runs = runs_of(image, x);
    uint32_t run;
    do {
        run = *runs++;
        y -= take_run(run, &runs);
    } while (y >= 0);
    return run & RUN_COLOUR_MASK;
}

// A run writes its colour to the end of its last word, and the next one overwrites what is its own.
OUT_OF_LINE void unpack_columns(const Image *image, int32_t x, int32_t count, uint32_t *to) {
    for (; count > 0; count--) {
        const uint8_t *runs = runs_of(image, x++);
        uint32_t *end = to + band_count(image), word = 0, filled = 0;
        do {
            uint32_t run = *runs++, bits = (run & RUN_COLOUR_MASK) * EVERY_PIXEL;
            word ^= (word ^ bits) >> filled << filled;
            for (filled += take_run(run, &runs) * COLOUR_DEPTH; filled >= 32; filled -= 32) {
                *to++ = word;
                word = bits;
            }
        } while (to != end);
    }
}

// Unpacks as many of the columns in view as fit the strip, and takes them for an image, again and again.
bool combine_packed(Image *to, Value source, int32_t x, int32_t y, bool only_test) {
    const Image *from = as_image(source);
    uint32_t words[(sizeof(Buffer) + IMAGE_PREFIX_SIZE + PACKED_STRIP_SIZE) / 4];
    Image strip = {.buffer = (Buffer *)words, .height = from->height, .depth = COLOUR_DEPTH};
    if (x >= to->width) return false;
    int32_t right = clamp(x + from->width, 0, to->width);
    for (int32_t left = x < 0 ? 0 : x; left < right; left += strip.width) {
        strip.width = clamp(right - left, 0, PACKED_STRIP_SIZE / image_column_size(from));
        unpack_columns(from, left - x, strip.width, word_at(&strip, 0, 0));
        if (combine_plain(to, (Value)&strip, left, y, only_test)) return true;
    }
    return false;
}
