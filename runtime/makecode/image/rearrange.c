// Moving an image's pixels about: mirrors, scrolling, doubling, and copies to and from buffers.
#include "runtime/core/memory.h"
#include "runtime/makecode/image/image.h"

void image_flip_x(Value value) {
    Image *image = image_for_writing(value);
    int32_t size = image_column_size(image);
    for (uint8_t *left = image_pixels(image), *right = left + (image->width - 1) * size; left < right;
         left += size, right -= size) {
        for (int32_t index = 0; index < size; index++) {
            uint8_t byte = left[index];
            left[index] = right[index];
            right[index] = byte;
        }
    }
}

void image_flip_y(Value value) {
    Image *image = image_for_writing(value);
    for (int32_t x = 0; x < image->width; x++) {
        for (int32_t top = 0, bottom = image->height - 1; top < bottom; top++, bottom--) {
            int32_t colour = image_get_pixel(value, x, top);
            image_put(image, x, top, image_get_pixel(value, x, bottom));
            image_put(image, x, bottom, colour);
        }
    }
}

// Moves the rows of a colour column down by `distance`, or up if it is negative. Each word is read before it is
// overwritten, since the loop runs against the movement.
static void scroll_column(uint32_t *words, int32_t height, int32_t distance) {
    uint32_t count = (height + PIXELS_PER_WORD - 1) / PIXELS_PER_WORD;
    for (uint32_t done = 0; done < count; done++) {
        uint32_t band = distance > 0 ? count - 1 - done : done;
        int32_t row = band * PIXELS_PER_WORD - distance;
        uint32_t upper = row >> 3, shift = (row & 7) * COLOUR_DEPTH;
        words[band] = (upper < count ? words[upper] >> shift : 0) |
                      (upper + 1 < count ? words[upper + 1] << 1 << (31 - shift) : 0);
    }
    words[count - 1] &= ~0U >> (-height & 7) * COLOUR_DEPTH;
}

// In place, since a copy of the screen would take a tenth of the heap.
void image_scroll(Value value, int32_t right, int32_t down) {
    Image *image = image_for_writing(value);
    right = clamp(right, -image->width, image->width);
    down = clamp(down, -image->height, image->height);
    if (image->depth == MONO_DEPTH) {
        Value before = image_clone(value);
        image_fill(value, 0);
        image_draw_transparent(value, before, right, down);
        return;
    }
    int32_t step = image_column_size(image) / 4, moved = (right < 0 ? -right : right) * step;
    int32_t kept = image->width * step - moved;
    uint32_t *words = (uint32_t *)image_pixels(image);
    move_words(words + (right < 0 ? 0 : moved), words + (right < 0 ? moved : 0), kept);
    fill_words(words + (right < 0 ? kept : 0), 0, moved);
    for (int32_t x = 0; down != 0 && x < image->width; x++) scroll_column(words + x * step, image->height, down);
}

Value image_transposed(Value value) {
    Image *result = image_allocate(as_image(value)->height, as_image(value)->width, as_image(value)->depth);
    for (int32_t x = 0; x < result->width; x++)
        for (int32_t y = 0; y < result->height; y++) image_put(result, x, y, image_get_pixel(value, y, x));
    return (Value)result;
}

static Value stretched(Value value, int32_t x_shift, int32_t y_shift) {
    const Image *image = as_image(value);
    Image *result = image_allocate(image->width << x_shift, image->height << y_shift, image->depth);
    for (int32_t x = 0; x < result->width; x++)
        for (int32_t y = 0; y < result->height; y++)
            image_put(result, x, y, image_get_pixel(value, x >> x_shift, y >> y_shift));
    return (Value)result;
}

Value image_doubled_x(Value image) { return stretched(image, 1, 0); }
Value image_doubled_y(Value image) { return stretched(image, 0, 1); }
Value image_doubled(Value image) { return stretched(image, 1, 1); }

Value image_doubled_icon(Value buffer) {
    Image icon;
    if (!image_view(&icon, as_buffer(buffer))) return VALUE_NULL;
    return (Value)as_image(image_doubled((Value)&icon))->buffer;
}

// MakeCode calls columns "rows" here. The buffer has a byte for each pixel, from the top of column `x` onwards.
// Screen effects pass every column through these for every frame.
static void copy_columns(Image *image, int32_t x, Buffer *buffer, bool to_buffer) {
    uint8_t *byte = buffer->bytes;
    int32_t left = image->depth == COLOUR_DEPTH ? buffer->length : 0;
    for (; (uint32_t)x < image->width && left > 0; x++, left -= image->height) {
        uint8_t *pair = image_pixels(image) + x * image_column_size(image);
        int32_t count = left < image->height ? left : image->height;
        if (image->is_packed) {
            for (int32_t y = 0; y < count; y++) *byte++ = packed_pixel_if_linked(image, x, y);
        } else if (to_buffer) {
            for (; count >= 2; count -= 2, byte += 2, pair++) {
                uint32_t both = *pair;
                byte[0] = both & 15;
                byte[1] = both >> 4;
            }
            if (count) *byte++ = *pair & 15;
        } else {
            for (; count >= 2; count -= 2, byte += 2) *pair++ = (byte[0] & 15) | byte[1] << 4;
            if (count) *pair = (*pair & 0xf0) | (*byte++ & 15);
        }
    }
}

void image_get_rows(Value image, int32_t x, Value buffer) {
    copy_columns(as_image(image), x, as_writable_buffer(buffer), true);
}
void image_set_rows(Value image, int32_t x, Value buffer) {
    copy_columns(image_for_writing(image), x, as_buffer(buffer), false);
}
